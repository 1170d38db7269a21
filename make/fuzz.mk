.PHONY: fuzz fuzz-model mutants mutant-go-fuzz peers test-peers check-known reports known lint-adapters lint-workflows

# FUZZ and MUTANTS pick by regular expression, as in: make fuzz FUZZ=go-fuzz:FuzzModel FUZZTIME=10m
FUZZTIME     ?= 2m
FUZZ         ?= .
MUTANTS      ?= .
MODEL_CASES  ?= 20000000
REPORT_CASES ?= 40000
SEED         ?= 1
DIFF_OUT     ?= $(TOOLS)/divergences

PEERS      := $(TOOLS)/peers
ACTIONLINT := $(TOOLS)/actionlint-v1.7.12/actionlint
# Reports name the engine by its own last commit, so that they change only when it does.
ENGINE_VERSION = $(shell git log -1 --format=%h -- engine 2>/dev/null || echo $(VERSION))
DIFF_PROGRAM  := $(TOOLS)/robots-diff
DIFF_SEARCH    = $(DIFF_PROGRAM) fuzz --corpus corpora/seeds --timeout 10s --seed $(SEED) --strict
PEER_REFS     := --ref protego --ref robots-parser --ref urllib

.PHONY: $(DIFF_PROGRAM)
$(DIFF_PROGRAM):
	$(GO) build -ldflags '-X main.version=$(ENGINE_VERSION)' -o $@ ./cmd/diff

fuzz:
	$(GO) run ./fuzz/campaign -time $(FUZZTIME) -run '$(value FUZZ)'

fuzz-model: $(DIFF_PROGRAM)
	set -e; for dialect in auto rfc9309 google literal; do \
		$(DIFF_PROGRAM) fuzz --ref model --dialect $$dialect --seed $(SEED) --cases $(MODEL_CASES) -o $(DIFF_OUT)/model-$$dialect; \
	done

mutants:
	$(GO) run ./fuzz/mutants -run '$(value MUTANTS)'

mutant-go-fuzz:
	$(GO) run ./fuzz/mutants -go-fuzz -run tilde-stays-escaped

peers: $(PEERS)/installed

$(PEERS)/installed: fuzz/references/package.json
	rm -rf $(PEERS)
	micromamba create -q -y -p $(PEERS) -c conda-forge --override-channels python=3.14.8 protego=0.5.0 mypy=1.20.0
	cp $< $(PEERS)
	npm install --prefix $(PEERS) --no-audit --no-fund
	touch $@

test-peers: peers
	$(GO) test -count=1 -tags peers -run Peers ./cmd/diff

check-known: peers $(DIFF_PROGRAM)
	$(DIFF_SEARCH) --ref temoto $(PEER_REFS) --cases $(REPORT_CASES) --known reports/known.csv -o $(DIFF_OUT)

reports: peers
	rm -rf reports/cases
	$(MAKE) check-known DIFF_OUT=reports

# Accepts all that a longer search finds: read the diff before you commit it.
known: peers $(DIFF_PROGRAM)
	$(DIFF_SEARCH) --ref temoto --cases 600000 -o $(DIFF_OUT)/temoto || test $$? = 1
	$(DIFF_SEARCH) $(PEER_REFS) --cases 120000 -o $(DIFF_OUT)/peers || test $$? = 1
	{ cat $(DIFF_OUT)/temoto/divergences.csv && tail -n +2 $(DIFF_OUT)/peers/divergences.csv; } >reports/known.csv

lint-adapters: peers
	$(PEERS)/bin/mypy --strict --cache-dir $(TOOLS)/mypy-peers fuzz/references/python_parsers.py
	cp fuzz/references/robots-parser.js $(PEERS)/adapter.js
	cd $(PEERS) && npx tsc --noEmit --allowJs --checkJs --strict --skipLibCheck --resolveJsonModule --target es2022 --module commonjs adapter.js

lint-workflows: $(ACTIONLINT)
	$(ACTIONLINT) .github/workflows/*.yml

$(ACTIONLINT):
	GOBIN=$(@D) $(GO) install github.com/rhysd/actionlint/cmd/$(subst -,@,$(notdir $(@D)))
