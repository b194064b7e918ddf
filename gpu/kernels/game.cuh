// One game, from its random opening to its result.
#pragma once

#include "sample.cuh"
#include "search.cuh"

constexpr int MAX_GAME_SAMPLES = 256, DROPPED = -1;
// A start that one side has already won by more than this is dropped.
constexpr Value LOPSIDED = 500;
// The value that stands for a proven result in the data.
constexpr Value PROVEN = 3000;

struct Plan {
    unsigned seed;
    int random_plies;
    // Nothing earlier is kept.
    int first_kept_ply;
    // The game stops at a quiet position of this value.
    Value decided;
    // Which of two networks has White. If negative, the first plays both sides.
    int white;
};

// What each warp keeps in global memory.
struct Workspace {
    Entry table[TABLE_SLOTS];
    Sample samples[MAX_GAME_SAMPLES];
};

struct Outcome {
    // For White, or DROPPED.
    int half_points;
    int samples;
    int nodes;
};

// Plays a move at random. It fails if the game is as good as over.
INLINE bool play_at_random(Position& position, unsigned& seed) {
    const State state(position);
    if (state.wins_race()) return false;
    const Moves moves = Moves::generate(state, 0, false);
    for (int tries = 0; tries < 256; ++tries) {
        seed = seed * 1664525 + 1013904223;
        const Move move = from_lane(seed >> 31 != 0 ? moves.slots[0] : moves.slots[1], int(seed >> 26 & 31));
        if (move != NO_MOVE && State(position.after(move)).is_legal()) return position = position.after(move), true;
    }
    return false;
}

// Leaves the quiet positions in the workspace. The game is dropped as soon as `is_wanted` says no.
template <typename IsWanted>
INLINE Outcome play_game(Position position, Plan plan, const Network* networks, int soft_nodes, Workspace& workspace,
                         IsWanted is_wanted) {
    alignas(Memory) __shared__ char storage[sizeof(Memory)];
    Memory& memory = reinterpret_cast<Memory&>(storage);
    Line line;
    Outcome outcome = {DROPPED, 0, 0};
    for (int ply = 0; ply < plan.random_plies; ++ply)
        if (!play_at_random(position, plan.seed)) return outcome;
    position.halfmove_clock = 0;
    memory.history.clear();

    for (int ply = plan.random_plies; is_wanted(); ++ply) {
        const int player = plan.white < 0 ? 0 : plan.white ^ position.mover;
        const Finding found = Search(memory, line, workspace.table, plan.seed + player, networks[player], position, ply)
                                  .deepen(soft_nodes);
        const Value value = min(max(found.value, -PROVEN), PROVEN), size = max(value, -value);
        outcome.nodes += found.nodes;
        if (ply == plan.random_plies && size > LOPSIDED) break;

        const State state(position);
        const bool quiet =
            found.move != NO_MOVE && (found.move & NOISY) == 0 && !state.in_check() && !state.faces_race();
        if (quiet && ply >= plan.first_kept_ply && outcome.samples < MAX_GAME_SAMPLES)
            publish(workspace.samples[outcome.samples++], Sample::of(position, value));
        if (found.move == NO_MOVE || (quiet && size >= plan.decided)) {
            outcome.half_points = value == 0 ? 1 : (value > 0) == (position.mover == WHITE) ? 2 : 0;
            break;
        }
        position = position.after(found.move);
    }
    return outcome;
}
