// The kernels, and the functions by which library.py starts them. Build with -DHIDDEN=<units>.

#include "game.cuh"

// As many as a multiprocessor holds with the registers that the search needs.
#ifndef WARPS_PER_PROCESSOR
#define WARPS_PER_PROCESSOR 24
#endif

struct Counters {
    int games, samples;
};

// Plays the planned games until `capacity` samples are stored. Each game's are consecutive.
__global__ void __launch_bounds__(LANES, WARPS_PER_PROCESSOR)
    play_kernel(const Network* __restrict__ networks, const Sample* starts, const Plan* plans, int games,
                int soft_nodes, Workspace* workspaces, Counters* counters, Outcome* outcomes, Sample* samples,
                int capacity) {
    Workspace& workspace = workspaces[blockIdx.x];
    const auto has_room = [&] { return reserve(&counters->samples, 0) < capacity; };
    for (int game; has_room() && (game = reserve(&counters->games, 1)) < games;) {
        const Outcome outcome =
            play_game(starts[game].position(), plans[game], networks, soft_nodes, workspace, has_room);
        publish(outcomes[game], outcome);
        if (outcome.half_points == DROPPED) continue;
        const int first = reserve(&counters->samples, outcome.samples);
        for (int at = lane(); at < min(outcome.samples, capacity - first); at += LANES) {
            Sample sample = workspace.samples[at];
            sample.result = uint8_t(sample.mover == WHITE ? outcome.half_points : 2 - outcome.half_points);
            samples[first + at] = sample;
        }
    }
}

// For each sample: the mover's placements, the opponent's, and two of tactical features.
__global__ void encode_kernel(const Sample* samples, int64_t (*inputs)[4][LANES], int64_t* outputs) {
    const State state(samples[blockIdx.x].position());
    const Tactics tactics(state, state.checking_squares());
    auto& found = inputs[blockIdx.x];
    found[0][lane()] = placement(state, state.mover);
    found[1][lane()] = placement(state, state.mover ^ 1);
    found[2][lane()] = tactics.first;
    found[3][lane()] = tactics.second;
    publish(outputs[blockIdx.x], int64_t(output_of(state)));
}

// For each sample and side: four bits for the number of each kind but the king, with a queen as the pawn that it was.
__global__ void material_kernel(const Sample* samples, int (*material)[2]) {
    const Position position = samples[blockIdx.x].position();
    const int one = position.kind() >= KING ? 0 : 1 << position.kind() % QUEEN * 4;
    for (int side = WHITE; side <= RED; ++side)
        publish(material[blockIdx.x][side], warp_sum(color() == side ? one : 0));
}

__global__ void evaluate_kernel(const Network* network, const Sample* samples, Value* values) {
    const State state(samples[blockIdx.x].position());
    publish(values[blockIdx.x], Evaluator(*network).evaluate(state, state.checking_squares()));
}

// Stores the position after each legal move of each sample, as perft needs.
__global__ void expand_kernel(const Sample* samples, Sample* children, int* count) {
    const State state(samples[blockIdx.x].position());
    if (lanes_where(state.kind() == KING && contains(goal(color()), state.square())) != 0) return;
    Moves moves = Moves::generate(state, 0, false);
    for (Move move; (move = moves.take_best([](Move) { return true; })) != NO_MOVE;) {
        const State child(state.after(move));
        if (!child.is_legal()) continue;
        Sample& place = children[reserve(count, 1)];
        publish(place, Sample::of(child, 0));
    }
}

// Each returns a CUDA error code.
extern "C" {

int workspace_size() { return sizeof(Workspace); }
int warps_per_processor() { return WARPS_PER_PROCESSOR; }

int play(int warps, void* stream, const Network* networks, const Sample* starts, const Plan* plans, int games,
         int soft_nodes, Workspace* workspaces, Counters* counters, Outcome* outcomes, Sample* samples, int capacity) {
    return launch(play_kernel, warps, stream, networks, starts, plans, games, soft_nodes, workspaces, counters,
                  outcomes, samples, capacity);
}

int encode(int warps, void* stream, const Sample* samples, int64_t (*inputs)[4][LANES], int64_t* outputs) {
    return launch(encode_kernel, warps, stream, samples, inputs, outputs);
}

int material(int warps, void* stream, const Sample* samples, int (*counts)[2]) {
    return launch(material_kernel, warps, stream, samples, counts);
}

int evaluate(int warps, void* stream, const Network* network, const Sample* samples, Value* values) {
    return launch(evaluate_kernel, warps, stream, network, samples, values);
}

int expand(int warps, void* stream, const Sample* samples, Sample* children, int* count) {
    return launch(expand_kernel, warps, stream, samples, children, count);
}
}
