"""One fit across two hosts that share nothing but the program and a TCP link."""
import json
import shutil

from examples import JOBS, SHORT_FIT
from hosts import Host, needs_namespaces
from support import ProgramTest, mpirun

SUBNET = "10.77.0"


@needs_namespaces
class TwoHostsTest(ProgramTest):
    def test_only_the_first_rank_needs_the_files(self) -> None:
        first, second = Host(self, "first"), Host(self, "second")
        first.run("ip", "link", "add", "wire", "type", "veth", "peer", "name", "wire", "netns", str(second.process))
        for number, host in enumerate([first, second], 1):
            host.run("ip", "address", "add", f"{SUBNET}.{number}/24", "dev", "wire")
            host.run("ip", "link", "set", "dev", "wire", "up")
        private = shutil.copytree(JOBS, self.folder / "private")
        second.run("mount", "-t", "tmpfs", "none", private)
        self.assertEqual(second.run("ls", private), "")

        # It stands in for ssh, whose arguments are the host and a shell command.
        agent = self.folder / self.write("agent", f'#!/bin/sh\nshift\nexec {" ".join(second.enter)} sh -c "$*"\n')
        agent.chmod(0o755)
        launch = [*first.enter, *mpirun(3), "--host", f"{SUBNET}.1:1,{SUBNET}.2:2", "--bind-to", "none",
                  "--mca", "plm_rsh_agent", str(agent), "--mca", "pml", "ob1", "--mca", "btl", "tcp,self"]
        command = [word.replace(str(JOBS), str(private)) for word in SHORT_FIT]
        self.ergmpi(*command, "--threads", "1", "--out", "private/a.h5", launch=launch)

        self.ergmpi(*command, "--out", "alone.h5")
        self.assert_same_bits("alone.h5", "private/a.h5")
        link, = json.loads(second.run("ip", "-json", "-statistics", "link", "show", "dev", "wire"))
        self.assertGreater(link["stats64"]["tx"]["bytes"], 100_000)  # results, far more than the launch alone sends
