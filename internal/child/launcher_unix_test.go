//go:build unix

package child

import (
	"fmt"
	"os/exec"
	"testing"

	"ttt4/testdata/kit"
)

func TestThestackLimitIsRaised(t *testing.T) {
	job := newJob([]string{"sh", "-c", "ulimit -s; echo $" + launcherVariable})
	usual, err := exec.Command(job.Command[0], job.Command[1:]...).Output()
	kit.Must(t, err)
	var kilobytes int
	if _, err := fmt.Sscan(string(usual), &kilobytes); err != nil || Bytes(kilobytes)*1024 >= stackLimit() {
		t.Skip("there is nothing to raise")
	}
	kit.Equal(t, "as a judge runs it", string(run(t, job).Stdout), fmt.Sprint(stackLimit()/1024, "\n\n"))
	job.Way = FromPipe
	kit.Equal(t, "as typed", string(run(t, job).Stdout), string(usual))
}
