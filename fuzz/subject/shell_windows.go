package subject

import (
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

// shellCommand passes the command verbatim, because cmd.exe has its own quoting.
func shellCommand(command string) *exec.Cmd {
	cmd := exec.Command("cmd.exe")
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd.exe /S /C "` + command + `"`}
	return cmd
}

func killTree(process *os.Process) {
	_ = exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(process.Pid)).Run() // It may have ended already.
}
