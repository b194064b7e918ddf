// A node's moves, two to a lane, and the order in which to try them.
#pragma once

#include "position.cuh"

// Above a move's own bits: these flags, and a score. So the largest number is the best move.
enum MoveFlag { NOISY = 1 << 15, FORCING = 1 << 16, LOSING = 1 << 17 };

constexpr int SCORE_SHIFT = 18, MAX_MOVES = 2 * LANES;
constexpr Move NO_MOVE = 0;

// How often each quiet move has been best, by colour, kind and target.
struct History {
    static constexpr int LIMIT = 8192;

    int16_t scores[2 * KINDS * SQUARES];

    INLINE int16_t& of(int mover, Move move) {
        return scores[(mover * KINDS + kind_of(move)) * SQUARES + dense(target_of(move))];
    }

    INLINE void clear() {
        for (int at = lane(); at < 2 * KINDS * SQUARES; at += LANES) scores[at] = 0;
        __syncwarp();
    }

    // By lane. Two like pieces with one target may race here, which at worst loses an update.
    INLINE void add(int mover, Move move, int bonus) {
        int16_t& score = of(mover, move);
        score = int16_t(score + bonus - score * max(bonus, -bonus) / LIMIT);
    }
};

// What a piece is worth in an exchange, in hundreds.
INLINE int worth(int kind) { return int(0xe9455412ULL >> kind * 4 & 15); }

// By lane. A move that has been tried is negated. Any past the 64th are dropped, which takes several queens.
struct Moves {
    Move slots[2];

    INLINE static Moves generate(const State& state, Bitboard checking, bool noisy_only) {
        __shared__ Move list[MAX_MOVES];
        const int kind = state.kind(), them = state.mover ^ 1;
        const Bitboard noisy = state.enemy | (kind == PAWN ? goal(color()) : 0);
        Bitboard targets = state.targets() & (noisy_only ? noisy : BOARD);
        if (lanes_where(targets != 0) == 0) return {};

        const Bitboard by_infantry = side_or(them, state.is_infantry() ? state.reach.attacks : 0);
        const Bitboard by_minors = side_or(them, state.is_minor() ? state.reach.attacks : 0);
        const Bitboard by_cheaper = (state.is_infantry() ? 0 : by_infantry) | (state.is_major() ? by_minors : 0);
        const Bitboard unsafe = by_cheaper | (state.enemy_attacks & (~state.support | noisy));
        const int rank = max(relative_to(color(), state.square()) / 8, 4);
        const Bitboard racing = facing_up(color(), ~Bitboard(0xff) << 8 * rank),
                       forcing = kind == KING ? racing : checking;
        const int escape = kind != KING && !state.is_infantry() && contains(unsafe, state.square()) ? 700 : 0;

        const int count = __popcll(targets);
        int at = sum_before(count);
        const int total = from_lane(at + count, LANES - 1);
        __syncwarp();
        for (; targets != 0 && at < MAX_MOVES; ++at) {
            const int to = last_square(targets);
            targets ^= bit(to);
            list[at] = escape << SCORE_SHIFT | (contains(unsafe, to) ? LOSING : 0) |
                       (contains(forcing, to) ? FORCING : 0) | (contains(noisy, to) ? NOISY : 0) | kind << 11 |
                       lane() << 6 | to;
        }
        __syncwarp();
        return {{lane() < total ? list[lane()] : NO_MOVE, LANES + lane() < total ? list[LANES + lane()] : NO_MOVE}};
    }

    // The table's move comes first, then sound captures, quiet moves, and captures that lose material.
    INLINE void score(const Position& position, History& history, Move table_move) {
        __shared__ uint8_t kinds[64];
        kinds[lane()] = kinds[LANES + lane()] = QUEEN;
        __syncwarp();
        kinds[position.square()] = uint8_t(position.kind());
        __syncwarp();
        for (Move& move : slots) {
            if (move == NO_MOVE) continue;
            int score = move >> SCORE_SHIFT;
            if ((move & NOISY) != 0) {
                // A promotion counts as taking a queen.
                const int victim = worth(kinds[target_of(move)]), attacker = worth(kind_of(move));
                if (victim >= attacker) move &= ~LOSING;
                score = ((move & LOSING) != 0 ? 100 : 7000) + 16 * victim - attacker;
            } else {
                score += 3000 + history.of(position.mover, move) / 8;
                score += (move & LOSING) != 0 ? -700 : (move & FORCING) != 0 ? 900 : 0;
            }
            if ((move & MOVE_MASK) == table_move) score = 8000;
            move = score << SCORE_SHIFT | (move & ((1 << SCORE_SHIFT) - 1));
        }
        __syncwarp();
    }

    // The best move that is left and `wanted`, or NO_MOVE.
    template <typename Wanted> INLINE Move take_best(Wanted wanted) {
        Move best = NO_MOVE;
        for (const Move move : slots) best = max(best, wanted(move) ? move : NO_MOVE);
        best = warp_max(best);
        for (Move& move : slots) move = move == best ? -move : move;
        return best;
    }

    // Rewards the quiet move `best`, and punishes those that were tried before it.
    INLINE void teach(History& history, int mover, Move best, int bonus) const {
        for (const Move move : slots)
            if (move < 0 && (-move & NOISY) == 0) history.add(mover, -move, -move == best ? bonus : -bonus);
        __syncwarp();
    }
};
