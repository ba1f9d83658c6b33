# OpenBench builds with "make -j EXE=<path> CC=go", then runs "<path> bench".
EXE ?= engine
GO ?= go
DIST ?= dist
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
PLATFORMS ?= linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64 windows-arm64

# Without cgo the program needs no library, and CC is never taken for a C compiler.
export CGO_ENABLED := 0
# EVALFILE names a chess network to embed in place of the built-in one.
OVERLAY = $(if $(EVALFILE),-overlay .overlay.json$(file >.overlay.json,{"Replace":{"games/chess/chess.nnue":"$(abspath $(EVALFILE))"}}))
BUILD = $(GO) build $(OVERLAY) -trimpath -ldflags "-s -X main.release=$(VERSION)"
NAME := boyi-$(VERSION:v%=%)
SHA256 := $(if $(shell command -v sha256sum),sha256sum,shasum -a 256)

.PHONY: build bench release $(PLATFORMS)

build:
	$(BUILD) -o "$(EXE)" ./cmd/engine

bench: build
	"$(abspath $(EXE))" bench

release: $(PLATFORMS)
	cd "$(DIST)" && $(SHA256) $(NAME)-*-*.* > $(NAME).sha256

# An archive holds the licences of the libraries in the program, as they require.
$(PLATFORMS): export GOOS = $(word 1,$(subst -, ,$@))
$(PLATFORMS): export GOARCH = $(word 2,$(subst -, ,$@))
$(PLATFORMS): FOLDER = $(DIST)/$(NAME)-$@
$(PLATFORMS):
	rm -rf "$(FOLDER)" "$(FOLDER).zip"
	$(BUILD) -o "$(FOLDER)/" ./cmd/engine
	cp -R LICENSE README.md CHANGELOG.md docs "$(FOLDER)"
	mkdir "$(FOLDER)/licenses"
	{ $(GO) list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./cmd/engine | sort -u; echo "go $$($(GO) env GOROOT)"; } | \
	  while read -r module dir; do cat "$$dir"/LICEN[CS]E* > "$(FOLDER)/licenses/$$(echo "$$module" | tr / _).txt" || exit; done
	cd "$(DIST)" && $(if $(filter windows-%,$@),zip -qr $(NAME)-$@.zip,tar -czf $(NAME)-$@.tar.gz) $(NAME)-$@
	rm -r "$(FOLDER)"
