VERSION = $(shell sed -n 's/^var version = "\(.*\)"/\1/p' main.go)
PLATFORMS = linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64
FUZZTIME = 3m

# ./... leaves out testdata and _tools, so `go install ./...` gives one binary.
PACKAGES = ./... ./testdata/kit ./testdata/solutions ./testdata/wrong $(wildcard ./internal/_tools/*)
STATICCHECK = honnef.co/go/tools/cmd/staticcheck@v0.8.2

.PHONY: build install test lint fuzz bench dist clean

build:
	go build .

install:
	go install .

test:
	go test ./...

lint:
	@unformatted=$$(gofmt -l .) && test -z "$$unformatted" || { echo "gofmt: $$unformatted"; exit 1; }
	for os in linux darwin windows; do GOOS=$$os go vet $(PACKAGES) || exit 1; done
	GOOS=windows GOARCH=386 go vet $(PACKAGES)
	go run $(STATICCHECK) $(PACKAGES)

fuzz:
	go test -run '^$$' -fuzz FuzzReader -fuzztime $(FUZZTIME) -fuzzminimizetime 5s ./internal/input

bench:
	go test -run '^$$' -bench 'Solve|Answer' .
	PEER='$(PEER)' go test -run '^$$' -bench Process -benchtime 1x -timeout 0 ./internal/_tools/bench

dist:
	rm -rf dist && mkdir dist
	@set -e; for platform in $(PLATFORMS); do \
		os=$${platform%/*} arch=$${platform#*/} program=dist/ttt4 extension=tar.gz; \
		if [ $$os = windows ]; then program=dist/ttt4.exe extension=zip; fi; \
		CGO_ENABLED=0 GOOS=$$os GOARCH=$$arch \
			go build -trimpath -ldflags '-s -w -X main.version=$(VERSION)' -o $$program .; \
		go run ./internal/_tools/pack dist/ttt4_$(VERSION)_$${os}_$$arch.$$extension \
			$$program README.md docs/*.md >> dist/checksums.txt; \
		rm $$program; \
	done
	@cat dist/checksums.txt

clean:
	rm -rf ttt4 ttt4.exe wrong dist
