"""Hosts for tests: Linux namespaces, each with its own network, name and mounts."""
import shutil
import subprocess
import unittest
from pathlib import Path

from support import ENVIRONMENT, PATIENCE_SECONDS, ProgramTest, end

NAMESPACES = ["--net", "--uts", "--mount"]


def can_make_hosts() -> bool:
    return (all(map(shutil.which, ["unshare", "nsenter", "ip"]))
            and subprocess.run(["unshare", *NAMESPACES, "true"], capture_output=True).returncode == 0)


needs_namespaces = unittest.skipUnless(can_make_hosts(), "needs root, and iproute2")


class Host:
    """It has only a loopback interface, and lasts as long as the test."""

    def __init__(self, test: ProgramTest, name: str) -> None:
        self.folder = test.folder
        self.environment = dict(ENVIRONMENT)
        holder = subprocess.Popen(["unshare", *NAMESPACES, "sh", "-c", "echo; exec cat"], cwd=test.folder, text=True,
                                  stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        test.addCleanup(end, holder)
        holder.stdout.readline()
        self.process = holder.pid
        self.enter = ["nsenter", "--target", str(holder.pid), *NAMESPACES, "--wd"]
        self.run("hostname", name)
        self.run("ip", "link", "set", "lo", "up")
        # With no address but 127.0.0.1, getaddrinfo takes the host to have no IPv4.
        self.run("ip", "address", "add", "127.0.0.2/8", "dev", "lo")

    def run(self, *command: str | Path) -> str:
        done = subprocess.run([*self.enter, *command], env=self.environment, capture_output=True, text=True,
                              stdin=subprocess.DEVNULL, timeout=PATIENCE_SECONDS)
        assert done.returncode == 0, f"{command}: {done.stdout}{done.stderr}"
        return done.stdout
