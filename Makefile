# A thin front for CMake. Plain cmake, cmake --build and ctest work too.

# Not ?=, since conda's compilers put a BUILD of their own in the environment.
BUILD = build
CMAKE_FLAGS ?=
JOBS := $(shell nproc)
MAKEFLAGS += --no-print-directory
export CMAKE_GENERATOR ?= $(if $(shell command -v ninja),Ninja,Unix Makefiles)

.PHONY: help run test build docs bench lint setup configure

help: ## List these commands
	@sed -n 's/^\([a-z]*\):.*## \(.*\)/  make \1\t\2/p' Makefile | expand -t 16

run: configure ## Tour the chapters, or run one in full: make run CH=2 [ARGS=--size=100]
	@common/cmake/run.sh "$(BUILD)" "$(CH)" $(ARGS)

test: build ## Check your exercises, and the project itself
	@common/cmake/setup.sh test zones
	@ctest --test-dir "$(BUILD)" --parallel $(JOBS) --output-on-failure

build: configure ## Build everything
	@cmake --build "$(BUILD)" --parallel $(JOBS)

docs: build ## Refresh the lessons' listings, tables and figures, and build the book in build/site
	@common/cmake/setup.sh docs
	@"$(BUILD)/bin/warpbook-lessons" refresh . README.md docs/*.md chapters/*/*.md
	@common/cmake/site.sh "$(BUILD)"

bench: build ## Run every chapter on the GPU, and record the results in build/results
	@"$(BUILD)/bin/warpbook" record --out "$(BUILD)/results"

lint: ## Run clang-format, clang-tidy and the linters of the scripts
	@common/cmake/setup.sh build archives lint
	@cmake -S . -B "$(BUILD)/lint" -DCMAKE_CXX_COMPILER=clang++ -DWARPBOOK_CUDA=OFF \
	  -DWARPBOOK_MAINTAINER=ON -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON > /dev/null
	@common/cmake/lint.sh "$(BUILD)/lint"

setup: ## Install what is missing. The other commands do this first
	@common/cmake/setup.sh build
	@common/cmake/setup.sh archives || echo 'Going on without: only submit, and grading a zip, need it.'
	@$(if $(filter test docs 12%,$(MAKECMDGOALS) $(CH)),common/cmake/setup.sh pictures || echo 'Going on without: only --image needs it.')

configure: setup
	@cmake -S . -B "$(BUILD)" $(CMAKE_FLAGS)
