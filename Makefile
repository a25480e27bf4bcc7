PACKAGES = ./... ./testdata/floor
STATICCHECK = honnef.co/go/tools/cmd/staticcheck@v0.8.2
FUZZTIME = 3m

.PHONY: build test lint fuzz bench clean

build:
	go build .

test:
	go test ./...
	go run . test -dir testdata

lint:
	@unformatted=$$(gofmt -l .) && test -z "$$unformatted" || { echo "gofmt: $$unformatted"; exit 1; }
	for os in linux darwin windows; do GOOS=$$os go vet $(PACKAGES) || exit 1; done
	go run $(STATICCHECK) $(PACKAGES)

fuzz:
	go test -run '^$$' -fuzz FuzzReader -fuzztime $(FUZZTIME) .

bench:
	go test -run '^$$' -bench 'Solve|Answer' .
	PEER='$(PEER)' go test -run '^$$' -bench Process -benchtime 1x -timeout 0 .

clean:
	rm -rf ttt4 ttt4.exe dist
