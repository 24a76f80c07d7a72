"""A display of the test's own with a window manager, and helpers for the cua tools."""

import base64
import contextlib
import io
import json
import subprocess
import tempfile

from PIL import Image, ImageChops

from support.client import FIXTURES, OFFLINE, connect, environment, eventually


def native_form(toolkit):
    """The command of a fixture. The system's packages give GTK and Qt to the system's Python."""
    return ["/usr/bin/python3", str(FIXTURES / f"native/{toolkit}_form.py")]


@contextlib.contextmanager
def running(*command, **options):
    process = subprocess.Popen(command, **{"stderr": subprocess.DEVNULL, **options})
    try:
        yield process
    finally:
        process.terminate()
        process.wait()


class Desk:
    """Looks at the display through xdotool, so that the product is not its own witness."""

    def __init__(self, mcp, env):
        self.mcp, self.env = mcp, env

    def x(self, *words):
        done = subprocess.run(["xdotool", *map(str, words)], env=self.env, capture_output=True, text=True)
        return done.stdout.strip()

    def untouched(self):
        """The focus, the stacking order and the pointer."""
        stack = subprocess.check_output(["xprop", "-root", "_NET_CLIENT_LIST_STACKING"], env=self.env)
        return self.x("getwindowfocus"), stack, self.x("getmouselocation").split()[:2]

    def layout(self):
        """The first symbol of every key."""
        from Xlib.display import Display  # Installed on Linux alone.

        with contextlib.closing(Display(self.env["DISPLAY"])) as display:
            return [row[0] for row in display.get_keyboard_mapping(8, 248)]

    def launch(self, app, *args, **more):
        self.mcp.stop_app()
        flags = [*OFFLINE, f"--user-data-dir={self.mcp.folder / 'profile'}", *args]
        return self.mcp.cua_launch_app(launch_path=str(FIXTURES / app), additional_arguments=flags, **more)

    def windows(self, **wanted):
        return [w for w in self.mcp.cua_list_windows()["windows"] if wanted.items() <= w.items()]

    def window(self, title, **wanted):
        row = eventually(lambda: self.windows(title=title, **wanted))[0]
        return {"pid": row["pid"], "window_id": row["window_id"]}

    def element(self, window, label):
        def find():
            state = self.mcp.cua_get_window_state(**window, query=label, include_screenshot=False)
            return next((one for one in state["elements"] if one["label"] == label), None)

        return eventually(find)

    def at(self, window, label):
        """The arguments that aim an action at an element."""
        return {**window, "element_token": self.element(window, label)["element_token"]}

    def picture(self, tool, **args):
        reply = self.mcp.raw(tool, **args)
        assert not reply.is_error, reply.content[0].text
        image = Image.open(io.BytesIO(base64.b64decode(reply.content[1].data))).convert("RGB")
        return json.loads(reply.content[0].text), image

    @contextlib.contextmanager
    def form(self, toolkit, title):
        """A native form that the server did not start. Yields it, and a function that gives its last line."""
        log = self.mcp.folder / f"{title}.log"
        env = {**self.env, "QT_LINUX_ACCESSIBILITY_ALWAYS_ON": "1"}
        with log.open("w") as file, running(*native_form(toolkit), title, env=env, stdout=file):
            window = self.window(title, is_on_screen=True)
            self.element(window, "Save")
            yield window, lambda: ["", *log.read_text("utf-8").splitlines()][-1]

    @contextlib.contextmanager
    def other_program(self, geometry="300x200+900+500"):
        """An xev window, in front. Yields it, and a function that returns the events it has printed."""
        log = self.mcp.folder / "xev.log"
        command = ("xev", "-name", "Other", "-geometry", geometry, "-event", "button", "-event", "keyboard")
        with log.open("w") as file, running("stdbuf", "-oL", *command, env=self.env, stdout=file) as xev:
            window = self.window("Other", pid=xev.pid, is_on_screen=True)
            self.x("windowactivate", "--sync", window["window_id"])
            yield window, log.read_text
        eventually(lambda: not self.windows(title="Other"))


def red_spot(image):
    """The middle of what is pure red, if anything is."""
    red, green, _ = image.split()
    box = ImageChops.subtract(red, green).point(lambda level: 255 * (level > 200)).getbbox()
    return box and {"x": (box[0] + box[2]) / 2, "y": (box[1] + box[3]) / 2}


@contextlib.contextmanager
def session_bus(env):
    """Gives `env` with a bus of its own, which starts the accessibility bus and the portals on demand."""
    # The path of a socket must be short.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        own = {"XDG_RUNTIME_DIR": folder, "GSETTINGS_BACKEND": "memory", "XDG_CURRENT_DESKTOP": "GNOME"}
        env = {**own, **env} if env.get("WAYLAND_DISPLAY") else {**env, **own}
        command = ("dbus-daemon", "--session", "--nofork", "--print-address")
        with running(*command, env=env, stdout=subprocess.PIPE, text=True) as bus:
            yield {**env, "DBUS_SESSION_BUS_ADDRESS": bus.stdout.readline().strip()}


@contextlib.contextmanager
def desk_in(folder, size="1280x800", *, with_bus=False, **more_env):
    xvfb = ("Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-nolisten", "tcp", "-noreset")
    with running(*xvfb, stdout=subprocess.PIPE, text=True) as server:
        env = environment(DISPLAY=f":{server.stdout.readline().strip()}", **more_env)
        # The user's own bus would put a file dialog in the user's portal.
        env["DBUS_SESSION_BUS_ADDRESS"] = "disabled:"
        with (
            session_bus(env) if with_bus else contextlib.nullcontext(env) as env,
            running("openbox", env=env),
            connect(folder, "--tools", "all", env=env) as mcp,
        ):
            desk = Desk(mcp, env)
            eventually(lambda: desk.x("get_num_desktops"))
            yield desk
