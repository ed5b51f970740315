/* Freeing the search trees of tsearch(). */
#ifndef BASE_TREE_H
#define BASE_TREE_H

#include <search.h>

/* Makes tdelete() take the root. */
static inline int tree_match_any(const void *key, const void *item)
{
    (void)key;
    (void)item;
    return 0;
}

/* Leaves the tree empty. */
static inline void tree_free(void **tree, void (*free_item)(void *))
{
    while (*tree) {
        void *item = *(void **)*tree;
        tdelete(item, tree, tree_match_any);
        free_item(item);
    }
}

#endif
