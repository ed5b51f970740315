#include "helper/laszip.h"

#include "config.h"

#ifdef HAVE_LASZIP
#include <istream>
#include <streambuf>

#include <laszip/laszip_api.h>

namespace
{

/* Unlike a string's, this buffer makes no copy. */
class MemoryBuffer : public std::streambuf
{
  public:
    MemoryBuffer(char *bytes, size_t size)
    {
        setg(bytes, bytes, bytes + size);
    }

  protected:
    pos_type seekoff(off_type offset, std::ios::seekdir from, std::ios::openmode) override
    {
        off_type size = egptr() - eback();
        off_type base = from == std::ios::beg ? 0 : from == std::ios::end ? size : gptr() - eback();
        if (offset < -base || offset > size - base)
            return -1;
        setg(eback(), eback() + base + offset, egptr());
        return base + offset;
    }

    pos_type seekpos(pos_type position, std::ios::openmode mode) override
    {
        return seekoff(position, std::ios::beg, mode);
    }
};

} // namespace

int laszip_open_memory(void *reader, const char *bytes, size_t size)
{
    static MemoryBuffer buffer(const_cast<char *>(bytes), size);
    static std::istream stream(&buffer);
    laszip_BOOL is_compressed = 0;
    return laszip_open_reader_stream(reader, stream, &is_compressed);
}
#endif
