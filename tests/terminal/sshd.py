"""An OpenSSH server of the tests' own: on loopback, with throwaway keys, for this user only."""

import grp
import os
import pwd
import shlex
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.terminal.emulator import FURSA, PATIENCE, Emulator

SSHD = shutil.which("sshd", path=os.pathsep.join(["/usr/sbin", *os.get_exec_path()]))
CONFIG = """\
ListenAddress 127.0.0.1:{port}
HostKey "{folder}/host"
AuthorizedKeysFile "{folder}/user.pub"
AllowUsers {user}
PidFile none
StrictModes no
PasswordAuthentication no
KbdInteractiveAuthentication no
PermitRootLogin prohibit-password
PermitUserRC no
DisableForwarding yes
SetEnv "HOME={home}"
"""


class Server:
    def __init__(self, folder):
        self.folder = folder
        self.user = pwd.getpwuid(os.getuid()).pw_name
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        for key in ("host", "user"):
            keygen = ["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / key]
            subprocess.run(keygen, check=True)
        host_key = (folder / "host.pub").read_text()
        (folder / "known_hosts").write_text(f"[127.0.0.1]:{self.port} {host_key}")
        (folder / "config").write_text(CONFIG.format(home=os.environ["HOME"], **vars(self)))

    def ssh(self, remote, *flags, key="user"):
        return [
            *("ssh", "-F", "/dev/null", *flags, "-p", str(self.port), "-i", self.folder / key),
            *("-o", "BatchMode=yes", "-o", "IdentitiesOnly=yes", "-o", "IdentityAgent=none"),
            *("-o", f'UserKnownHostsFile="{self.folder}/known_hosts"'),
            f"{self.user}@127.0.0.1",
            remote,
        ]

    def lets_us_in(self):
        return subprocess.run(self.ssh("true", "-n"), timeout=PATIENCE).returncode == 0

    def login(self, *arguments, **options):
        """`ssh -t host fursa ...`, with the test's own home folders on the far side too."""
        names = ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "LANG")
        words = ["env", *(f"{name}={os.environ[name]}" for name in names), FURSA, *arguments]
        remote = f"echo $$ > {shlex.quote(str(self.folder / 'pid'))}; exec "
        return Emulator(*self.ssh(remote + shlex.join(map(str, words)), "-t"), **options)

    def admit(self, key, *arguments):
        """A key of a player's, with the line that docs/ssh.md gives him."""
        subprocess.run(
            ["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", self.folder / key], check=True
        )
        command = shlex.join(map(str, ["env", "LANG=C.UTF-8", FURSA, *arguments]))
        with (self.folder / "user.pub").open("a") as keys:
            keys.write(
                f'restrict,pty,command="{command}" ' + (self.folder / f"{key}.pub").read_text()
            )

    def login_with(self, key, asked=""):
        return Emulator(*self.ssh(asked, "-t", key=key), size=(80, 24))

    def program_is_running(self):
        """That of the last login. One that has ended may wait a while to be reaped."""
        pid = (self.folder / "pid").read_text().strip()
        try:
            os.kill(int(pid), 0)
            return not Path("/proc").exists() or ") Z " not in Path(f"/proc/{pid}/stat").read_text()
        except (ProcessLookupError, FileNotFoundError):
            return False


def eventually(holds):
    deadline = time.monotonic() + PATIENCE
    while not holds() and time.monotonic() < deadline:
        time.sleep(0.01)
    return holds()


def _can_own_a_terminal():
    """sshd gives up unless it can hand each terminal to the group tty."""
    master, slave = os.openpty()
    try:
        tty = grp.getgrnam("tty").gr_gid
        return os.getuid() == 0 or tty in (os.fstat(slave).st_gid, *os.getgroups())
    except KeyError:  # no such group, so it uses the user's own
        return True
    finally:
        os.close(master)
        os.close(slave)


@contextmanager
def serving(folder):
    if not (SSHD and shutil.which("ssh") and shutil.which("ssh-keygen")):
        pytest.skip("no SSH server here: install openssh-server and openssh-client")
    if not _can_own_a_terminal():
        pytest.skip("sshd needs root here, since new terminals do not belong to the group tty")
    folder.mkdir()
    server = Server(folder)
    # PAM may fail in a container, and without it sshd refuses a root who has no password.
    for pam in ("no", "yes"):
        with _running([SSHD, "-f", folder / "config", "-o", f"UsePAM={pam}"], folder / "log"):
            if server.lets_us_in():
                yield server
                return
    pytest.fail("The test's own SSH server refuses its key.")


@contextmanager
def _running(command, log):
    if "/run/sshd" in subprocess.run([*command, "-t"], capture_output=True, text=True).stderr:
        # Root's sshd needs this empty folder, which its service makes only when it starts.
        Path("/run/sshd").mkdir(mode=0o755, exist_ok=True)
    with log.open("w") as output:
        process = subprocess.Popen([*command, "-D", "-e"], stdin=subprocess.DEVNULL, stderr=output)
    try:
        eventually(lambda: "listening" in log.read_text() or process.poll() is not None)
        assert "listening" in log.read_text(), log.read_text()
        yield
    finally:
        process.terminate()
        process.wait()
        print(log.read_text())  # shown if the test fails
