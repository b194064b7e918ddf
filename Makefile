# OpenBench builds an engine with `make EXE=name`, and then looks for the file `name` in this folder.

EXE = crossroads

ifeq ($(OS),Windows_NT)
SUFFIX = .exe
endif

# OpenBench passes EVALFILE for a test of a network. To ignore it would be to test the built-in network instead.
ifeq ($(origin EVALFILE),command line)
$(error EVALFILE is not supported: commit the network as src/eval/nnue/default.nnue, or set the option EvalFile)
endif

.PHONY: engine
engine:
	cargo rustc --release --locked --package crossroads-chess --bin crossroads -- --emit "link=$(EXE)$(SUFFIX)"
