"""A real Slurm of one node, on the loopback interface of a host of its own."""
import os
import shutil
import subprocess
import unittest

from hosts import Host, can_make_hosts
from support import ERGMPI, ROOT, ProgramTest, end, wait_until

PROGRAMS = ["munged", "slurmctld", "slurmd", "srun"]
needs_slurm = unittest.skipUnless(can_make_hosts() and all(map(shutil.which, PROGRAMS)), "needs root, Slurm and munge")

CONFIGURATION = """\
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthType=auth/munge
AuthInfo=socket={home}/munge,cred_expire=10
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
StateSaveLocation={home}/state
SlurmdSpoolDir={home}/spool
SlurmctldPidFile={home}/slurmctld.pid
SlurmdPidFile={home}/slurmd.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_Core
SchedulerParameters=batch_sched_delay=0,sched_interval=1
ReturnToService=2
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=8 State=UNKNOWN
PartitionName=main Nodes=localhost Default=YES MaxTime=INFINITE State=UP
"""


class Slurm(Host):
    def __init__(self, test: ProgramTest) -> None:
        super().__init__(test, "localhost")  # a name that resolves with no network
        home = test.folder / "slurm"
        configuration = test.folder / test.write("slurm/slurm.conf", CONFIGURATION.format(home=home))
        (home / "key").touch(mode=0o600)
        (home / "key").write_bytes(os.urandom(128))
        # No variable of a Slurm that these tests may be running under must reach this one.
        self.environment = {name: value for name, value in self.environment.items()
                            if not name.startswith(("SLURM", "SBATCH", "SRUN"))}
        self.environment.update(SLURM_CONF=str(configuration), ERGMPI=ERGMPI)

        def start(*daemon: str) -> None:
            with open(home / f"{daemon[0]}.log", "w") as log:
                test.addCleanup(end, subprocess.Popen([*self.enter, *daemon], env=self.environment, stdout=log,
                                                      stderr=log, stdin=subprocess.DEVNULL))

        start("munged", "--foreground", "--force", f"--key-file={home}/key", f"--socket={home}/munge",
              f"--pid-file={home}/munge.pid", f"--seed-file={home}/munge.seed")
        wait_until((home / "munge").exists)
        start("slurmctld", "-D")
        start("slurmd", "-D")
        test.addCleanup(self.cancel_all)
        wait_until(lambda: self.run("sinfo", "--noheader", "--format=%T").strip() == "idle")

    def submit(self, script: str, *arguments: str, options: tuple[str, ...] = ()) -> str:
        """Returns the job's number."""
        return self.run("sbatch", "--parsable", *options, ROOT / "slurm" / script, *arguments).strip()

    def field(self, job: str, name: str) -> str:
        return self.run("scontrol", "show", "job", job).split(f" {name}=")[1].split()[0]

    def status(self, job: str) -> int:
        """Waits for the job to end."""
        wait_until(lambda: not self.run("squeue", "--noheader", "--jobs", job))
        assert self.field(job, "JobState") in ["COMPLETED", "FAILED"], "the job did not run to its own end"
        return int(self.field(job, "ExitCode").split(":")[0])

    def log(self, job: str) -> str:
        return (self.folder / f"slurm-{job}.out").read_text()

    def cancel_all(self) -> None:
        self.run("scancel", "--partition=main")
        wait_until(lambda: not self.run("squeue", "--noheader"))
