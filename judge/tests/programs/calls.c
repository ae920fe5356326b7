// One solution of each kind of call. `ListNode` is supplied, `Node` is described in a comment,
// and `TreeNode` is the file's own.

/* struct Node { int val; int numNeighbors; struct Node** neighbors; }; */
typedef struct TreeNode {
    int val;
    struct TreeNode *left, *right;
} TreeNode;

#define ll long long

struct ListNode* backwards(struct ListNode* head) {
    struct ListNode* done = NULL;
    while (head) {
        struct ListNode* rest = head->next;
        head->next = done, done = head, head = rest;
    }
    return done;
}

bool loops(const struct ListNode* head) {
    for (int steps = 0; head && steps < 100; ++steps) head = head->next;
    return head;
}

TreeNode* parentOf(TreeNode* root, TreeNode* child) {
    if (!root || root->left == child || root->right == child) return root;
    TreeNode* found = parentOf(root->left, child);
    return found ? found : parentOf(root->right, child);
}

int dropDots(char* letters, int lettersSize) {
    int kept = 0;
    for (int at = 0; at < lettersSize; ++at) {
        if (letters[at] != '.') letters[kept++] = letters[at];
    }
    return kept;
}

struct Node* cloneGraph(struct Node* node) {
    static struct Node* copies[10];
    if (!node || copies[node->val]) return node ? copies[node->val] : NULL;
    struct Node* copy = copies[node->val] = malloc(sizeof *copy);
    *copy = (struct Node){node->val, node->numNeighbors, calloc(10, sizeof copy)};
    for (int at = 0; at < node->numNeighbors; ++at) copy->neighbors[at] = cloneGraph(node->neighbors[at]);
    return copy;
}

typedef struct {
    ll sum;
} Ledger;

Ledger* ledgerCreate(int start[], size_t start_len) {
    Ledger* ledger = calloc(1, sizeof *ledger);
    while (start_len > 0) ledger->sum += start[--start_len];
    return ledger;
}

void ledgerAdd(Ledger* obj, ll amount) { obj->sum += amount; }
ll ledgerTotal(Ledger* obj) { return obj->sum; }
double ledgerShare(Ledger* obj, double parts) { return obj->sum / parts; }
void ledgerFree(Ledger* obj) { free(obj); }

char** ledgerRows(Ledger* obj, char** grid, int gridSize, int* gridColSize, int* retSize) {
    char** texts = calloc(*retSize = gridSize, sizeof *texts);
    for (int row = 0; row < gridSize; ++row) {
        texts[row] = memcpy(calloc(gridColSize[row] + 1, 1), grid[row], gridColSize[row]);
    }
    return texts;
}

bool** ledgerMarks(Ledger* obj, const char* words[], int wordsSize, char letter, int* returnSize,
                   int** returnColumnSizes) {
    bool** found = calloc(*returnSize = wordsSize, sizeof *found);
    *returnColumnSizes = calloc(wordsSize, sizeof(int));
    for (int row = 0; row < wordsSize; ++row) {
        found[row] = malloc((*returnColumnSizes)[row] = strlen(words[row]));
        for (int at = 0; words[row][at]; ++at) found[row][at] = words[row][at] == letter;
    }
    return found;
}

// For trees that only go left.
char* serialize(TreeNode* root) {
    char* text = calloc(200000, 1);
    for (char* end = text; root; root = root->left) *end++ = '0' + root->val;
    return text;
}

TreeNode* deserialize(char* text) {
    TreeNode* root = NULL;
    for (size_t at = strlen(text); at-- > 0;) {
        TreeNode* node = malloc(sizeof *node);
        *node = (TreeNode){text[at] - '0', root, NULL};
        root = node;
    }
    return root;
}
