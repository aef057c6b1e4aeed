/* What the two halves of the tree builder share. */
#ifndef FOEWIT_DECIDE_TREE_BUILD_H
#define FOEWIT_DECIDE_TREE_BUILD_H

#include "decide/tree.h"

typedef struct fwi_attribute {
    const char *name, *value;
} fwi_attribute;

/* A row of the table, read once however many subtrees it appears in. */
typedef struct fwi_listed_node {
    const fw_node *given;
    fwi_attribute *attributes;
    fwi_names attribute_names;
    int32_t attribute_count, child_count, end;
    bool referred_to, open;
} fwi_listed_node;

/* The blackboard of one subtree. The main tree's has no parent. */
typedef struct fwi_board {
    const struct fwi_board *parent;
    const fwi_listed_node *subtree;
    const char *prefix; /* of the names of its own variables */
    bool autoremap;
} fwi_board;

typedef struct fwi_tree_builder {
    fwi_builder base;
    fwi_tree *tree;
    fwi_listed_node *listed;
    fwi_names trees, occurrences;
    int32_t *occurrence_counts;
    const fwi_board *board; /* of the node being built */
    size_t attribute_bytes;
} fwi_tree_builder;

void fwi_tree_read_attributes(fwi_builder *builder, fwi_listed_node *listed);

/* The value of an attribute, or NULL. */
const char *fwi_tree_attribute(const fwi_listed_node *listed, const char *name);

bool fwi_tree_resolve(fwi_builder *builder, fw_symbol *symbol);

/* Compiles the attributes of the node at `index`. `type` is NULL for a stub or a subtree. */
void fwi_tree_compile_attributes(fwi_tree_builder *builder, const fwi_listed_node *listed,
                                 const fwi_node_type *type, int32_t index);

#endif
