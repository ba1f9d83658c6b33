# OpenBench builds with "make -j EXE=<path> CC=go", then runs "<path> bench".
EXE ?= engine
GO ?= go

.PHONY: build bench

# Without cgo, so that CC is never taken for a C compiler.
build:
	CGO_ENABLED=0 $(GO) build -trimpath -o "$(EXE)" ./cmd/engine

bench: build
	"$(abspath $(EXE))" bench
