"""Runs `hermes serve` for RealHermes and bridges it to the test JVM.

    launcher.py namespaces|host OUTSIDE_PORT MODEL_PORT HERMES

Reads `freeze` and `thaw` on stdin and reports `ready`, `frozen` and `thawed` on stdout. The end of
stdin kills Hermes, so it cannot outlive the JVM however that ends. Hermes's output goes to stderr.

A socket stays in the network namespace where it was made. So the gateway's port is bound outside
and served from inside, the model's port is bound inside and served from outside, and both bridges
are TCP from end to end: a reset stays a reset, and a dead Hermes refuses connections.
"""

import asyncio
import contextlib
import fcntl
import os
import re
import signal
import socket
import struct
import subprocess
import sys
import threading

LOOPBACK = "127.0.0.1"
UNSHARE = ["unshare", "-r", "--net", "--pid", "--fork", "--kill-child", "--mount-proc"]


async def pump(source, sink):
    loop = asyncio.get_running_loop()
    while data := await loop.sock_recv(source, 65536):
        try:
            await loop.sock_sendall(sink, data)
        except OSError:
            return  # The opposite pump still has the sink's last words, and its close, to deliver.
    with contextlib.suppress(OSError):
        sink.shutdown(socket.SHUT_WR)


async def splice(near, port):
    with near, socket.socket() as far:
        try:
            for end in near, far:
                end.setblocking(False)
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            await asyncio.get_running_loop().sock_connect(far, (LOOPBACK, port))
            async with asyncio.TaskGroup() as pumps:
                pumps.create_task(pump(near, far))
                pumps.create_task(pump(far, near))
        except* OSError:
            for end in near, far:
                with contextlib.suppress(OSError):
                    end.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))


def bridge(listener, port):
    async def accept():
        async with asyncio.TaskGroup() as connections:
            while True:
                near, _ = await asyncio.get_running_loop().sock_accept(listener)
                connections.create_task(splice(near, port))

    listener.setblocking(False)
    listener.listen(512)
    in_background(asyncio.run, accept())


def in_background(task, *args):
    threading.Thread(target=task, args=args, daemon=True).start()


def bound(port):
    listener = socket.socket()
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    listener.bind((LOOPBACK, port))
    return listener


def report(state):
    with contextlib.suppress(BrokenPipeError):
        os.write(1, f"{state}\n".encode())


def supervise(listener, executable):
    hermes = subprocess.Popen(
        [executable, "serve", "--host", os.environ.pop("BIND_HOST", LOOPBACK), "--port", "0"],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        start_new_session=True,
    )

    def watch_output():
        for line in hermes.stdout:
            os.write(2, line)
            if ready := re.match(rb"HERMES_BACKEND_READY port=(\d+)", line):
                bridge(listener, int(ready[1]))
                report("ready")

    def obey():
        for line in open(0, closefd=False):
            os.kill(hermes.pid, {"freeze": signal.SIGSTOP, "thaw": signal.SIGCONT}[line.strip()])
        os.killpg(hermes.pid, signal.SIGKILL)

    # Ctrl-C reaches this process but not Hermes. The JVM's exit, which follows, ends both.
    for ending in signal.SIGINT, signal.SIGHUP:
        signal.signal(ending, signal.SIG_IGN)
    in_background(watch_output)
    in_background(obey)
    while True:
        # Waiting for any child also reaps orphans, which is the duty of a namespace's PID 1.
        pid, status = os.waitpid(-1, os.WUNTRACED | os.WCONTINUED)
        if pid != hermes.pid:
            continue
        if os.WIFSTOPPED(status):
            report("frozen")
        elif os.WIFCONTINUED(status):
            report("thawed")
        else:
            os._exit(0)


def outside(port, model_port, executable):
    here, there = socket.socketpair()
    with bound(port) as listener, there:
        descriptors = [listener.fileno(), there.fileno()]
        arguments = ["inside", *map(str, descriptors), str(model_port), executable]
        namespace = subprocess.Popen(
            [*UNSHARE, sys.executable, "-I", __file__, *arguments], pass_fds=descriptors
        )
    _, (model_listener,), _, _ = socket.recv_fds(here, 1, 1)
    bridge(socket.socket(fileno=model_listener), model_port)
    os._exit(namespace.wait())


def inside(listener, channel, model_port, executable):
    set_interface_flags, up = 0x8914, 0x1
    with socket.socket() as any_socket:
        fcntl.ioctl(any_socket, set_interface_flags, struct.pack("16sH22x", b"lo", up))
    with bound(model_port) as model_listener, socket.socket(fileno=channel) as out:
        model_listener.listen()
        socket.send_fds(out, [b"."], [model_listener.fileno()])
    # A new namespace would give Hermes its last PID again, and it would take its own dead
    # predecessor's hold on a chat for a live one. So earlier starts' PIDs are used up first.
    for _ in range(int(os.environ.pop("EARLIER_STARTS"))):
        subprocess.run(["true"], check=True)
    supervise(socket.socket(fileno=listener), executable)


match sys.argv[1:]:
    case ["probe"]:
        sys.exit(subprocess.call([*UNSHARE, "true"]))
    case ["namespaces", port, model_port, executable]:
        outside(int(port), int(model_port), executable)
    case ["inside", listener, channel, model_port, executable]:
        inside(int(listener), int(channel), int(model_port), executable)
    case ["host", port, _, executable]:
        supervise(bound(int(port)), executable)
    case _:
        sys.exit(__doc__)
