// The network, with its hidden units spread over the lanes. It gives exactly the engine's values.
#pragma once

#include "features.cuh"

using Value = int;

constexpr int HIDDEN_ONE = 255, OUTPUT_ONE = 64, VALUE_PER_LOGIT = 200, MAX_EVAL = 10000;
constexpr int WORDS = HIDDEN / LANES / 2;

static_assert(HIDDEN == WORDS * LANES * 2, "the hidden units must be a multiple of 64");

// One lane's part of a row: two units to a word.
struct alignas(WORDS % 4 == 0 ? 16 : WORDS % 2 == 0 ? 8 : 4) Units {
    unsigned words[WORDS];

    INLINE void operator+=(Units other) {
        for (int at = 0; at < WORDS; ++at) words[at] = __vadd2(words[at], other.words[at]);
    }

    INLINE void operator-=(Units other) {
        for (int at = 0; at < WORDS; ++at) words[at] = __vsub2(words[at], other.words[at]);
    }

    INLINE int activate(Units weights) const {
        int sum = 0;
        for (int at = 0; at < 2 * WORDS; ++at) {
            const int clipped = min(max(int(int16_t(words[at / 2] >> at % 2 * 16)), 0), HIDDEN_ONE);
            sum += clipped * clipped * int16_t(weights.words[at / 2] >> at % 2 * 16);
        }
        return sum;
    }
};

// The body of a network file.
struct Network {
    Units inputs[INPUTS][LANES];
    Units hidden_biases[LANES];
    Units outputs[OUTPUTS][2][LANES];
    int output_biases[OUTPUTS];
};

// A search evaluates one position after a similar one, so the last one's sums are kept, and no stack of them.
class Evaluator {
    const Network& network;
    // By lane, for White's view and Red's.
    Units sums[2];
    int placements[2] = {NO_INPUT, NO_INPUT};

    // Calls `use` with the row of each lane's input.
    template <typename Use> INLINE void for_each_row(int input, Use use) const {
        for (unsigned rest = lanes_where(input != NO_INPUT); rest != 0;) {
            const int source = 31 - __clz(int(rest));
            rest ^= 1U << source;
            use(network.inputs[from_lane(input, source)][lane()]);
        }
    }

    INLINE void update(const State& state, int viewer) {
        const int now = placement(state, viewer), before = placements[viewer];
        for_each_row(now != before ? before : NO_INPUT, [&](Units row) { sums[viewer] -= row; });
        for_each_row(now != before ? now : NO_INPUT, [&](Units row) { sums[viewer] += row; });
        placements[viewer] = now;
    }

public:
    INLINE explicit Evaluator(const Network& network)
        : network(network), sums{network.hidden_biases[lane()], network.hidden_biases[lane()]} {}

    INLINE Value evaluate(const State& state, const Reach& checking) {
        update(state, WHITE);
        update(state, RED);
        Units ours = sums[WHITE], theirs = sums[RED];
        if (state.mover == RED) ours = sums[RED], theirs = sums[WHITE];
        const Tactics tactics(state, checking);
        for_each_row(tactics.first, [&](Units row) { ours += row; });
        for_each_row(tactics.second, [&](Units row) { ours += row; });

        const int output = output_of(state);
        const auto& weights = network.outputs[output];
        const int sum = warp_sum(ours.activate(weights[0][lane()]) + theirs.activate(weights[1][lane()]));
        const int64_t logit = sum + int64_t(network.output_biases[output]) * HIDDEN_ONE;
        return min(max(int(logit * VALUE_PER_LOGIT / int64_t(HIDDEN_ONE * HIDDEN_ONE * OUTPUT_ONE)), -MAX_EVAL),
                   MAX_EVAL);
    }
};
