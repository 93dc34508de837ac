// The judge's driver for Go. It shares its package with the solution's file, so each of its names
// has a prefix, including the names of its imports.
package main

import (
	caniwinBufio "bufio"
	caniwinFmt "fmt"
	caniwinOS "os"
	caniwinDebug "runtime/debug"
)

const caniwinStackBytes = 512 << 20

// caniwinOrdered constrains the functions min and max, which the judge adds before Go 1.21.
type caniwinOrdered interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 |
		~float32 | ~float64 | ~string
}

func main() {
	caniwinDebug.SetMaxStack(caniwinStackBytes)
	caniwinInput := caniwinBufio.NewReader(caniwinOS.Stdin)
	caniwinOutput := caniwinOS.Stdout
	caniwinFmt.Fprint(caniwinOutput, "\n@caniwin@ ready\n")
	for {
		var caniwinM, caniwinTotal int
		if _, err := caniwinFmt.Fscan(caniwinInput, &caniwinM, &caniwinTotal); err != nil {
			return
		}
		caniwinAnswer := CANIWIN_CALLEE(caniwinM, caniwinTotal)
		caniwinFmt.Fprintf(caniwinOutput, "\n@caniwin@ %#v\n", caniwinAnswer)
	}
}
