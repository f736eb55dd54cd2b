/* Depth-first search that prints its events. It reads a maze of # and . with S and G marks.
 *
 *     cc samples/dfs.c -o dfs
 *     ./dfs < samples/large.txt > events.jsonl
 *     mazeanim samples/large.txt --events events.jsonl
 */
#include <stdio.h>
#include <string.h>

#define SIDE 256

static char maze[SIDE][SIDE];
static int rows;

static void event(const char *name, int row, int col) {
    printf("{\"event\": \"%s\", \"cell\": [%d, %d]}\n", name, row, col);
}

static int search(int row, int col) {
    if (row < 0 || row >= rows || col < 0 || !maze[row][col] || !strchr(".SG", maze[row][col]))
        return 0;
    int at_goal = maze[row][col] == 'G';
    maze[row][col] = 'o'; /* entered */
    event("visit", row, col);
    int found = at_goal || search(row - 1, col) || search(row + 1, col) || search(row, col - 1) ||
                search(row, col + 1);
    event(found ? "path" : "dead", row, col);
    return found;
}

int main(void) {
    while (rows < SIDE && fgets(maze[rows], SIDE, stdin))
        rows++;
    for (int row = 0; row < rows; row++) {
        char *start = strchr(maze[row], 'S');
        if (start) {
            search(row, (int)(start - maze[row]));
            return 0;
        }
    }
    fputs("The maze has no S.\n", stderr);
    return 1;
}
