// The network's inputs, which are those of src/eval/nnue/features.rs and tactics.rs.
#pragma once

#include "position.cuh"

constexpr int STAGES = 4, OUTPUTS = STAGES * STAGES, PLACEMENTS = 2 * KINDS * SQUARES;

// Where each kind of tactical feature starts among one side's.
constexpr int THREATS = 0, ROADS = THREATS + 8 * 4 * 2, STEPS = ROADS + 8 * 8 * 4, CHECKS = STEPS + 4 * 32,
              GUARDS = CHECKS + 4 * 32, PASSED_PAWNS = GUARDS + 8 * 64, PER_SIDE = PASSED_PAWNS + 8 * 4;

constexpr int TACTICS = STAGES * PLACEMENTS, INPUTS = TACTICS + 2 * PER_SIDE, NO_INPUT = -1;

INLINE int stage_of(int side, int king) { return 0x33321100 >> relative_to(side, king) / 8 * 4 & 3; }
INLINE int king_of(const State& state, int side) { return color() == side ? state.own_king : state.enemy_king; }

INLINE int output_of(const State& state) {
    const int mover = state.mover;
    return stage_of(mover, king_of(state, mover)) * STAGES + stage_of(mover ^ 1, king_of(state, mover ^ 1));
}

// By lane: the piece as `viewer` sees it.
INLINE int placement(const State& state, int viewer) {
    const int king = king_of(state, viewer), stage = stage_of(viewer, king), seen = relative_to(viewer, state.square());
    const int place = seen / 8 * 6 + (king % 8 < 3 ? seen % 8 : 5 - seen % 8);
    const int first = stage * PLACEMENTS;
    return state.kind() == NO_KIND ? NO_INPUT : first + ((color() ^ viewer) * KINDS + state.kind()) * SQUARES + place;
}

// The rest are all by lane, and count from the first feature of the lane's side.

INLINE int threat(const State& state) {
    // Each side's attacks on enemy pieces fall on other squares, so one set holds both.
    const Bitboard hits = state.reach.attacks & state.enemy;
    const auto by = [&](bool attacker) { return contains(warp_or(attacker ? hits : 0), state.square()); };
    const bool infantry = by(state.is_infantry()), minor = by(state.is_minor()), major = by(state.is_major());
    if (state.kind() == KING || !contains(state.enemy_attacks, state.square())) return NO_INPUT;
    const int cheapest = infantry ? 0 : minor ? 1 : major ? 2 : 3;
    return THREATS + state.kind() * 8 + cheapest * 2 + contains(state.support, state.square());
}

INLINE int passed_pawn(const State& state) {
    const Bitboard infantry = warp_or(state.is_infantry() ? state.placed() : 0);
    const Bitboard obstacles = infantry | enemies_or(state.kind() == PAWN ? state.reach.attacks : 0);
    const Bitboard path = color() == WHITE ? FILE_A << 8 << state.square() : FILE_A << 7 >> 8 >> (63 - state.square());
    if (state.kind() != PAWN || (path & obstacles) != 0) return NO_INPUT;
    const int hindrances = int((path & state.enemy_attacks) != 0) + 2 * int((path & state.occupied()) != 0);
    return PASSED_PAWNS + relative_to(color(), state.square()) / 8 * 4 + hindrances;
}

// How far the king could walk over `open`, and by what detour.
INLINE int road(const State& state, Bitboard open) {
    const int rank = relative_to(color(), state.own_king) / 8;
    const Bitboard allowed = facing_up(color(), open);
    Bitboard reached = facing_up(color(), bit(state.own_king));
    int end = rank, detour = 0;
    for (int moves = 1; end < 7; ++moves) {
        const Bitboard row = reached | reached << 1 | reached >> 1;
        const Bitboard fresh = (row | row << 8 | row >> 8) & allowed & ~reached;
        if (fresh == 0) break;
        reached |= fresh;
        if (fresh >> 8 * (end + 1) != 0) detour = moves - (++end - rank);
    }
    return ROADS + (rank * 8 + end) * 4 + min(detour, 3);
}

INLINE int open_steps(const State& state, Bitboard open) {
    const int ahead = state.own_king + 8 - 16 * color();
    const auto beside = unsigned(open << 1 >> state.own_king), before = unsigned(open << 1 >> (ahead & 63));
    return int((before & 7) | (beside & 1) << 3 | (beside & 4) << 2);
}

// The ways in which the enemy can check safely, and above them the kinds of its officers.
INLINE int checks_and_guards(const State& state, const Reach& checking) {
    const int kind = state.kind();
    const Bitboard moves = kind == CANNON ? state.reach.slides & ~state.occupied() : state.reach.attacks;
    const Bitboard safe = checking.attacks & moves & ~state.enemy_attacks & ~state.own;
    const int way = kind == CANNON ? 4 : kind == CHARIOT ? 3 : kind - HORSE;
    unsigned found = 0;
    if (state.is_minor() || state.is_major()) {
        const unsigned by_queen = ((safe & checking.slides) != 0 ? 8 : 0) | ((safe & ~checking.slides) != 0 ? 4 : 0);
        found = 32 << (kind - HORSE) | (kind == QUEEN ? by_queen : unsigned(safe != 0) << way);
    }
    return int(warp_or(found << 16 * color()) >> 16 * (color() ^ 1) & 0xffff);
}

// By lane. The four lanes of a side that never hold a piece take its king's features.
struct Tactics {
    int first, second;

    INLINE Tactics(const State& state, const Reach& checking) : first(threat(state)), second(passed_pawn(state)) {
        const Bitboard open = BOARD & ~state.enemy_attacks & ~state.own;
        const int stage = stage_of(color(), state.own_king), rank = relative_to(color(), state.own_king) / 8;
        const int dangers = checks_and_guards(state, checking), spare = lane() % SIDE_LANES - MAX_SIDE_PIECES;
        const int way = road(state, open);
        if (spare == 0) first = way;
        if (spare == 1) first = STEPS + stage * 32 + open_steps(state, open);
        if (spare == 2) first = CHECKS + stage * 32 + dangers % 32;
        if (spare == 3) first = GUARDS + rank * 64 + dangers / 32;
        const int offset = TACTICS + (state.moves() ? 0 : PER_SIDE);
        if (first != NO_INPUT) first += offset;
        if (second != NO_INPUT) second += offset;
    }
};
