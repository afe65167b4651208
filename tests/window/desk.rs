//! A private X server with a window manager, and the game running on it.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::sleep;
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    ConnectionExt, CreateWindowAux, EventMask, GrabMode, GrabStatus, ImageFormat, ModMask,
    WindowClass,
};
use x11rb::rust_connection::RustConnection;

/// The game runs in real time, so the tests take turns at the processor.
static TURN: Mutex<()> = Mutex::new(());

/// Polls until `probe` gives something. The limit only keeps a broken build from hanging.
#[track_caller]
pub fn eventually<T>(what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
    for _ in 0..1500 {
        if let Some(found) = probe() {
            return found;
        }
        sleep(Duration::from_millis(20));
    }
    panic!("gave up waiting for {what}");
}

#[track_caller]
pub fn until(what: &str, mut holds: impl FnMut() -> bool) {
    eventually(what, || holds().then_some(()));
}

/// Ends with the test, even one that fails.
pub struct Process(Child);

impl Process {
    pub fn start(command: &mut Command) -> Self {
        Self(command.spawn().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}")))
    }

    pub fn id(&self) -> u32 {
        self.0.id()
    }

    pub fn signal(&self, signal: i32) {
        // SAFETY: the id is our own child's, and no memory is involved.
        unsafe { libc::kill(self.id() as i32, signal) };
    }

    pub fn exit_status(&mut self) -> ExitStatus {
        eventually("the process to end", || self.0.try_wait().unwrap())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if let Ok(None) = self.0.try_wait() {
            // Unlike SIGKILL, this lets Xvfb remove its socket.
            self.signal(libc::SIGTERM);
            self.0.wait().ok();
        }
    }
}

pub struct Desk {
    pub folder: TempDir,
    display: String,
    connection: RustConnection,
    _manager: Process,
    _server: Process,
    _turn: MutexGuard<'static, ()>,
}

impl Desk {
    pub fn new() -> Self {
        Self::with_server("-screen 0 1024x768x24")
    }

    pub fn with_server(arguments: &str) -> Self {
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let mut server = Process::start(
            (Command::new("Xvfb").args(["-displayfd", "1", "-nolisten", "tcp", "-noreset"]))
                .args(arguments.split(' '))
                .stdout(Stdio::piped())
                .stderr(Stdio::null()),
        );
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        let display = format!(":{}", number.trim());

        let folder = tempfile::tempdir().unwrap();
        let manager = Process::start(
            (Command::new("openbox").args(["--sm-disable", "--startup", "touch ready"]))
                .current_dir(folder.path())
                .envs([("DISPLAY", &*display), ("HOME", folder.path().to_str().unwrap())])
                .stdout(Stdio::null())
                .stderr(Stdio::null()),
        );
        until("openbox", || folder.path().join("ready").exists());
        let (connection, _) = x11rb::connect(Some(&display)).unwrap();
        Self { folder, display, connection, _manager: manager, _server: server, _turn: turn }
    }

    /// A program on this display, whose sound can go nowhere but where `alsa.conf` says.
    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(self.folder.path());
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY");
        command.env("ALSA_CONFIG_PATH", self.folder.path().join("alsa.conf"));
        command
    }

    /// What a program prints, if it succeeds.
    pub fn try_run(&self, program: &str, arguments: &str) -> Option<String> {
        let output = self.command(program, arguments).output().expect(program);
        output.status.success().then(|| String::from_utf8(output.stdout).unwrap())
    }

    pub fn xdotool(&self, arguments: &str) {
        self.try_run("xdotool", arguments).expect(arguments);
    }

    pub fn carom(&self, arguments: &str) -> Command {
        let log = if arguments.contains("--frame-log") { "" } else { "--frame-log frames.csv" };
        let arguments = format!("--data-dir data --size 640x480 {log} {arguments}");
        let mut command = self.command(env!("CARGO_BIN_EXE_carom"), &arguments);
        command.stderr(File::create(self.folder.path().join("stderr")).unwrap());
        command
    }

    /// Starts the game, and waits until it has the focus and shows more than its loading panel.
    pub fn open(&self, command: &mut Command) -> (Process, u32) {
        let game = Process::start(command);
        let window = eventually("the window", || {
            let ours =
                self.try_run("xdotool", &format!("search --onlyvisible --pid {}", game.id()))?;
            (self.try_run("xdotool", "getactivewindow")? == ours)
                .then(|| ours.trim().parse().unwrap())
        });
        self.until_room_shows(window);
        (game, window)
    }

    /// The room's corner has many colours. A blank window and the loading screen have one.
    pub fn until_room_shows(&self, window: u32) {
        until("the room", || {
            self.corner(window).is_some_and(|pixels| pixels.chunks(4).any(|p| p != &pixels[..4]))
        });
    }

    /// The pixels at the bottom left of the window, which no panel covers.
    pub fn corner(&self, window: u32) -> Option<Vec<u8>> {
        let top = self.size(window).1 as i16 - 100;
        let request = self.connection.get_image(ImageFormat::Z_PIXMAP, window, 0, top, 8, 100, !0);
        Some(request.unwrap().reply().ok()?.data)
    }

    pub fn size(&self, window: u32) -> (u16, u16) {
        let geometry = self.connection.get_geometry(window).unwrap().reply().unwrap();
        (geometry.width, geometry.height)
    }

    /// Asks for the pointer ourselves, which fails while the game holds it.
    pub fn pointer_is_captured(&self) -> bool {
        let (root, mode) = (self.root(), GrabMode::ASYNC);
        let request = self.connection.grab_pointer(
            false,
            root,
            EventMask::NO_EVENT,
            mode,
            mode,
            0u32,
            0u32,
            0u32,
        );
        self.connection.ungrab_pointer(0u32).unwrap();
        request.unwrap().reply().unwrap().status == GrabStatus::ALREADY_GRABBED
    }

    fn root(&self) -> u32 {
        self.connection.setup().roots[0].root
    }

    pub fn grab_hotkey(&self, code: u8) {
        let mode = GrabMode::ASYNC;
        let request = self.connection.grab_key(false, self.root(), ModMask::ANY, code, mode, mode);
        request.unwrap().check().unwrap();
    }

    /// As a screen lock does.
    pub fn grab_keyboard(&self) {
        let mode = GrabMode::ASYNC;
        let request = self.connection.grab_keyboard(false, self.root(), 0u32, mode, mode);
        assert_eq!(request.unwrap().reply().unwrap().status, GrabStatus::SUCCESS);
    }

    /// Puts a small window that takes no focus above all others, as a notification is.
    pub fn cover(&self, x: i16, y: i16) {
        let (id, class) = (self.connection.generate_id().unwrap(), WindowClass::INPUT_OUTPUT);
        let unmanaged = CreateWindowAux::new().override_redirect(1);
        self.connection
            .create_window(0, id, self.root(), x, y, 40, 40, 0, class, 0, &unmanaged)
            .unwrap();
        self.connection.map_window(id).unwrap().check().unwrap();
    }

    /// Presses Enter twice, which starts play from any screen but the results, and waits for it.
    pub fn go_on(&self) {
        self.xdotool("key Return Return");
        self.until_playing();
    }

    /// The pointer is captured while the level is still loading, and no time passes then.
    pub fn until_playing(&self) {
        until("the pointer to be captured", || self.pointer_is_captured());
        until("a frame of play", || {
            let log = fs::read_to_string(self.folder.path().join("frames.csv")).unwrap();
            log.lines().rev().take(2).filter(|line| line.contains(",playing,")).count() == 2
        });
    }

    /// `saved_game` of `carom status`.
    pub fn saved_game(&self) -> Value {
        let status = self.try_run(env!("CARGO_BIN_EXE_carom"), "status --json --data-dir data");
        serde_json::from_str::<Value>(&status.unwrap()).unwrap()["saved_game"].take()
    }

    pub fn stderr(&self) -> String {
        fs::read_to_string(self.folder.path().join("stderr")).unwrap()
    }
}
