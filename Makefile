GO      ?= go
PREFIX  ?= /usr/local
TOOLS   := $(CURDIR)/.tools
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo unknown)
GO_BUILD = $(GO) build -ldflags '-s -w -X main.version=$(VERSION)'

# Tests, tools and releases are built alike, so that they share one build cache.
export CGO_ENABLED := 0
export GOFLAGS     += -trimpath

GOLANGCI_LINT_VERSION := v2.15.0
GOLANGCI_LINT         := $(TOOLS)/golangci-lint-$(GOLANGCI_LINT_VERSION)/golangci-lint

.PHONY: build test test-race test-arm64 cover lint install clean

build:
	$(GO_BUILD) -o bin/robots-batch ./cmd/batch
	$(GO_BUILD) -o bin/robots-diff ./cmd/diff

test:
	$(GO) test ./...

# These share data between goroutines. The rest would add minutes under the race detector.
RACE := ./cmd/batch ./engine ./engine/client ./internal/aggregate ./internal/audit/... ./internal/fetch ./internal/input/website \
	./internal/ordered ./internal/output/... ./internal/source/live ./internal/source/snapshot/...

test-race:
	CGO_ENABLED=1 $(GO) test -race $(RACE)
	CGO_ENABLED=1 $(GO) test -race ./internal/source/index -run WorkersReadBodies
	CGO_ENABLED=1 $(GO) test -race ./fuzz/search -run 'PanicIsACrash|RightReference'

test-arm64:
	GOARCH=arm64 $(GO) test -exec qemu-aarch64 ./internal/bytescan

# The tests build the commands with coverage when they see COVER_BINARIES, so both kinds of run count.
COVER := $(TOOLS)/cover

cover:
	rm -rf $(COVER) && mkdir -p $(COVER)
	COVER_BINARIES=$(COVER) $(GO) test -count=1 -coverpkg=./... ./... -args -test.gocoverdir=$(COVER) >$(COVER).log || { cat $(COVER).log; exit 1; }
	$(GO) tool covdata percent -i=$(COVER)
	$(GO) tool covdata textfmt -i=$(COVER) -o $(COVER)/profile.txt
	$(GO) tool cover -func=$(COVER)/profile.txt | tail -n 1

# The tags bring in the tests that need more than Go.
LINT_TAGS := browser,datatools,install,peers,spark

lint: $(GOLANGCI_LINT)
	$(GO) vet -tags $(LINT_TAGS) ./...
	$(GOLANGCI_LINT) run --build-tags $(LINT_TAGS)
	GOOS=js GOARCH=wasm $(GO) vet ./cmd/tester
	GOOS=js GOARCH=wasm $(GOLANGCI_LINT) run ./cmd/tester

$(GOLANGCI_LINT):
	GOBIN=$(@D) $(GO) install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION)

install: build
	mkdir -p '$(DESTDIR)$(PREFIX)/bin'
	install -m 755 bin/robots-batch bin/robots-diff '$(DESTDIR)$(PREFIX)/bin'

clean:
	rm -rf bin dist

include make/*.mk
