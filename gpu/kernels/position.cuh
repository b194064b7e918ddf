// A position with a piece in each lane: White's in the first half of the warp, and Red's in the second.
#pragma once

#include "attacks.cuh"

constexpr int SIDE_LANES = LANES / 2, MAX_SIDE_PIECES = 12;

// By lane.
INLINE int color() { return lane() / SIDE_LANES; }

INLINE unsigned lanes_of(int side) { return 0xffffU << SIDE_LANES * side; }
INLINE Bitboard side_or(int side, Bitboard set) { return warp_or(color() == side ? set : 0); }

// By lane: the union over this lane's enemies.
INLINE Bitboard enemies_or(Bitboard set) {
    const Bitboard white = side_or(WHITE, set), red = side_or(RED, set);
    return color() == WHITE ? red : white;
}

// From the lowest bits: the target square, the lane of the piece, and its kind. Higher bits are ignored.
using Move = int;

constexpr Move MOVE_MASK = (1 << 15) - 1;

INLINE int target_of(Move move) { return move & 63; }
INLINE int lane_of(Move move) { return move >> 6 & 31; }
INLINE int kind_of(Move move) { return move >> 11 & 15; }

struct Position {
    // By lane: the square, with the kind above it. An empty lane stands on the padding.
    int piece;
    int mover;
    int halfmove_clock;

    static constexpr int NO_PIECE = NO_KIND << 6 | 63;

    INLINE int square() const { return piece & 63; }
    INLINE int kind() const { return piece >> 6; }
    INLINE Bitboard placed() const { return bit(square()) & BOARD; }
    INLINE bool moves() const { return color() == mover; }
    INLINE bool is_infantry() const { return kind() <= SOLDIER; }
    INLINE bool is_minor() const { return kind() >= HORSE && kind() <= CANNON; }
    INLINE bool is_major() const { return kind() == CHARIOT || kind() == QUEEN; }

    INLINE Position after(Move move) const {
        const int to = target_of(move);
        const bool moved = lane() == lane_of(move), taken = square() == to;
        const int landed = kind() == PAWN && relative_to(mover, to) >= 56 ? QUEEN : kind();
        const bool irreversible = lanes_where(taken || (moved && kind() == PAWN)) != 0;
        return {moved ? landed << 6 | to : taken ? NO_PIECE : piece, mover ^ 1, irreversible ? 0 : halfmove_clock + 1};
    }

    INLINE unsigned key() const {
        unsigned hash = (piece * 2 + color() + 1) * 0x9e3779b1U;
        hash = (hash ^ hash >> 15) * 0x85ebca6bU;
        hash = (hash ^ hash >> 13) * 0xc2b2ae35U;
        return warp_sum(int(hash ^ hash >> 16)) ^ -mover;
    }
};

// A position with what each side attacks. As in the engine, the enemy king is lifted for that.
struct State : Position {
    // All by lane, from its own side.
    Bitboard own, enemy;
    int own_king, enemy_king;
    Reach reach;
    // What the side's other pieces attack, and what the enemy's do.
    Bitboard support = 0, enemy_attacks;

    // The lanes of the kings that are in check, and of those with a step to the goal.
    unsigned checked, homing;

    INLINE explicit State(const Position& position) : Position(position) {
        enemy = enemies_or(placed());
        own = from_partner(enemy, SIDE_LANES);
        const int kings = warp_sum(kind() == KING ? square() << 8 * color() : 0);
        own_king = kings >> 8 * color() & 63;
        enemy_king = kings >> 8 * (color() ^ 1) & 63;
        reach = reach_of(color(), kind(), square(), occupied() ^ bit(enemy_king));
        for (int mask = 1; mask < SIDE_LANES; mask *= 2) support |= from_partner(own_attacks(), mask);
        enemy_attacks = from_partner(own_attacks(), SIDE_LANES);
        checked = lanes_where(kind() == KING && contains(enemy_attacks, square()));
        homing = lanes_where(kind() == KING && (reach.attacks & goal(color()) & ~own & ~enemy_attacks) != 0);
    }

    INLINE Bitboard occupied() const { return own | enemy; }
    INLINE Bitboard own_attacks() const { return support | reach.attacks; }

    INLINE bool is_legal() const { return (checked & lanes_of(mover ^ 1)) == 0; }
    INLINE bool in_check() const { return (checked & lanes_of(mover)) != 0; }
    INLINE bool wins_race() const { return (homing & lanes_of(mover)) != 0; }
    INLINE bool faces_race() const { return (homing & lanes_of(mover ^ 1)) != 0; }

    // By lane: about where the piece would give check. A horse's leg is taken to be free.
    INLINE Reach checking_squares() const {
        return reach_of(color() ^ 1, kind() == HORSE ? KNIGHT : kind(), enemy_king, occupied());
    }

    // By lane: where the piece may go. This includes some moves that leave the king in check.
    INLINE Bitboard targets() const {
        const Reach real = reach_of(color(), kind(), square(), occupied());
        Bitboard found = real.attacks & (kind() == PAWN || kind() == CANNON ? enemy : ~own);
        if (kind() == CANNON) found |= real.slides & ~occupied();
        if (kind() == KING) found &= ~enemy_attacks;
        if (kind() == PAWN) {
            const int forward = 8 - 16 * color();
            const Bitboard push = bit(square() + forward) & ~occupied();
            const bool at_home = relative_to(color(), square()) < 16;
            found |= push | (push != 0 && at_home ? bit(square() + 2 * forward) & ~occupied() : 0);
        }
        if (in_check()) {
            // The checker, its path, a horse's leg and a cannon's screen all lie in here.
            const Bitboard near = warp_or(contains(reach.attacks, enemy_king) ? rectangle(square(), enemy_king) : 0);
            if (!contains(near, square())) found &= near;
        }
        return moves() ? found : 0;
    }
};
