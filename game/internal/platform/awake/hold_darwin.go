package awake

import (
	"context"
	"os"
	"os/exec"
	"strconv"
)

// hold has caffeinate watch this process, so that it ends even if the game crashes.
func hold(ctx context.Context) {
	_ = exec.CommandContext(ctx, "/usr/bin/caffeinate", "-d", "-w", strconv.Itoa(os.Getpid())).Run()
}
