// The board and how pieces move on it. Squares and kinds are numbered as in the engine and its data files.
#pragma once

#include "warp.cuh"

// A byte for each rank, of which two files are padding.
using Bitboard = uint64_t;

constexpr Bitboard BOARD = 0x3f3f3f3f3f3f3f3f, FILE_A = 0x0101010101010101, FIRST_RANK = 0x3f;
constexpr int SQUARES = 48, WHITE = 0, RED = 1;

enum Kind { PAWN, SOLDIER, HORSE, KNIGHT, BISHOP, CANNON, CHARIOT, QUEEN, KING, KINDS, NO_KIND = KINDS };

INLINE Bitboard bit(int square) { return Bitboard(1) << square; }
INLINE bool contains(Bitboard set, int square) { return (set >> square & 1) != 0; }
INLINE int last_square(Bitboard set) { return 63 - __clzll(int64_t(set)); }
INLINE int relative_to(int color, int square) { return square ^ 56 * color; }
INLINE Bitboard goal(int color) { return color == WHITE ? FIRST_RANK << 56 : FIRST_RANK; }

// Numbers the squares without the padding.
INLINE int dense(int square) { return square - 2 * (square >> 3); }

// Turns the board round for Red, which also swaps left and right.
INLINE Bitboard facing_up(int color, Bitboard set) { return color == WHITE ? set : __brevll(set); }

struct Tables {
    // Through each square: the rank and the file, then both diagonals.
    alignas(16) Bitboard lines[64][2][2] = {};
    Bitboard steps[2][KINDS + 1][64] = {};
    // By the legs that are blocked: south, west, east and north.
    Bitboard horse[64][16] = {};

    constexpr Tables() {
        for (int from = 0; from < 64; ++from)
            for (int to = 0; to < 64; ++to)
                if (from != to && (BOARD >> to & 1) != 0) add(from, to);
    }

    constexpr void add(int from, int to) {
        const int east = to % 8 - from % 8, north = to / 8 - from / 8, distance = east * east + north * north;
        const Bitboard target = Bitboard(1) << to;
        if (east == 0 || north == 0) lines[from][0][east == 0] |= target;
        if (east == north || east == -north) lines[from][1][east == north] |= target;
        for (int color = WHITE; color <= RED; ++color) {
            const bool forward = north == 1 - 2 * color, across_river = (from ^ 56 * color) >= 32;
            if (distance == 2 && forward) steps[color][PAWN][from] |= target;
            if (distance == 1 && (forward || (across_river && north == 0))) steps[color][SOLDIER][from] |= target;
            if (distance == 5) steps[color][KNIGHT][from] |= target;
            if (distance <= 2) steps[color][KING][from] |= target;
        }
        const int leg = north == -2 ? 1 : east == -2 ? 2 : east == 2 ? 4 : 8;
        for (int blocked = 0; blocked < 16 && distance == 5; ++blocked)
            if ((blocked & leg) == 0) horse[from][blocked] |= target;
    }
};

__device__ constexpr Tables TABLES;

// The squares up to the first piece each way, by hyperbola quintessence.
INLINE Bitboard slides(int square, bool diagonal, Bitboard occupied) {
    Bitboard reached = 0;
    for (const Bitboard line : TABLES.lines[square][diagonal]) {
        const Bitboard blockers = occupied & line;
        reached |= ((blockers - bit(square)) ^ __brevll(__brevll(blockers) - bit(63 - square))) & line;
    }
    return reached;
}

struct Reach {
    Bitboard attacks;
    // Where a cannon moves, and the straight part of a queen's attacks.
    Bitboard slides;
};

// Most of this is worked out whatever the kind, since the lanes hold all kinds at once.
INLINE Reach reach_of(int color, int kind, int square, Bitboard occupied) {
    const Bitboard slid = slides(square, kind == BISHOP, occupied);
    const Bitboard second = slides(square, kind == QUEEN, kind == QUEEN ? occupied : occupied & ~slid);
    const auto around = unsigned(square < 8 ? occupied << (8 - square) : occupied >> (square - 8));
    const unsigned legs = (around & 1) | (around >> 6 & 2) | (around >> 7 & 4) | (around >> 13 & 8);
    Bitboard attacks = *(kind == HORSE ? &TABLES.horse[square][legs] : &TABLES.steps[color][kind][square]);
    if (kind == BISHOP || kind == CHARIOT || kind == QUEEN) attacks = slid;
    if (kind == CANNON || kind == QUEEN) attacks |= second & ~slid;
    return {attacks, slid};
}

// The rectangle with these two corners.
INLINE Bitboard rectangle(int one, int other) {
    const int files = (2 << max(one & 7, other & 7)) - (1 << min(one & 7, other & 7));
    return FILE_A * files & ~Bitboard(0) << (min(one, other) & 56) & ~Bitboard(0) >> (56 - (max(one, other) & 56));
}
