// Floor is the least that any solver must do, and the yardstick of
// `make bench`: it reads its input and writes a fifth as many bytes.
package main

import (
	"io"
	"os"
)

func main() {
	block := make([]byte, 64<<10)
	for {
		n, err := os.Stdin.Read(block)
		if err == io.EOF {
			return
		}
		if err == nil {
			_, err = os.Stdout.Write(block[:n/5])
		}
		if err != nil {
			os.Exit(1)
		}
	}
}
