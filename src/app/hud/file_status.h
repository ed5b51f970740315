/* The name, load progress and errors of the current document. All of it is printable. */
#ifndef APP_HUD_FILE_STATUS_H
#define APP_HUD_FILE_STATUS_H

enum { FILE_STATUS_SIZE = 1024 };

/* Whatever does not apply is empty, and unused bytes are zero. */
typedef struct {
    /* For the status line. */
    char name[FILE_STATUS_SIZE];  /* of the file, without the folder that all share */
    char place[48];               /* among several: "(2 of 5)" */
    char alert[FILE_STATUS_SIZE]; /* why the picture is not of the file as it is now */

    /* For a message box, while there is no picture. */
    char heading[32];
    char message[FILE_STATUS_SIZE];
} FileStatus;

typedef struct Playlist Playlist;

void file_status_write(FileStatus *file_status, const Playlist *playlist);

/* The first of the document's warnings, and how many more there are. Empty if it has none. */
void file_status_warning(char text[FILE_STATUS_SIZE], const Playlist *playlist);

#endif
