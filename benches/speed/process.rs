//! The bot as a process of its own, and what Linux and its monitor say of it.

use std::{
    env, fs,
    net::{SocketAddr, TcpListener},
    path::{Path, PathBuf},
    process::{Child, Command},
    time::{Duration, Instant},
};

use alenkin::testing::TOKEN;
use rustix::fs::{Advice, fadvise};

/// The unit of the times in `/proc`.
const TICK: Duration = Duration::from_millis(10);

pub struct Options {
    pub binary: PathBuf,
    pub has_app: bool,
    pub has_backups: bool,
}

impl Default for Options {
    fn default() -> Self {
        let binary = binary_in("BINARY").unwrap_or(env!("CARGO_BIN_EXE_alenkin").into());
        Self { binary, has_app: false, has_backups: true }
    }
}

/// The build that this environment variable names.
pub fn binary_in(variable: &str) -> Option<PathBuf> {
    let path = env::var_os(variable)?;
    Some(fs::canonicalize(path).unwrap_or_else(|error| panic!("{variable}: {error}")))
}

/// A binary that has just been written is mapped in larger pieces, and seems to take some MiB more than
/// one that is read from the disk, as after a boot.
pub fn drop_from_cache(binary: &Path) {
    let file = fs::File::open(binary).expect("the binary");
    file.sync_all().expect("a sync");
    fadvise(&file, 0, None, Advice::DontNeed).expect("Linux");
}

pub struct Process {
    child: Child,
    monitor: SocketAddr,
    app: SocketAddr,
    client: reqwest::Client,
    /// From the launch until `/healthz` passed.
    pub start_up: Duration,
}

impl Process {
    pub async fn start(api_url: &str, folder: &Path, has_limits: bool, options: &Options) -> Self {
        let ports = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").expect("a free port"));
        let [monitor, app] = ports.map(|free| free.local_addr().expect("an address"));
        let app_settings = [
            ("ALENKIN_APP_URL", "https://bot.example/app/"),
            ("ALENKIN_APP_LISTEN", &app.to_string()),
        ];
        let client = reqwest::Client::builder().no_proxy().build().expect("a client");
        // An empty `.env` keeps the bot from reading one in a parent folder.
        fs::write(folder.join(".env"), "").expect("a writable folder");
        let launched = Instant::now();
        let child = Command::new(&options.binary)
            .current_dir(folder)
            .env_clear()
            .envs([("TELOXIDE_TOKEN", TOKEN), ("TELOXIDE_API_URL", api_url), ("RUST_LOG", "warn")])
            .env("ALENKIN_RATE_LIMITS", if has_limits { "on" } else { "off" })
            .env("ALENKIN_MONITOR_LISTEN", monitor.to_string())
            .envs(app_settings.into_iter().filter(|_| options.has_app))
            .envs((!options.has_backups).then_some(("ALENKIN_BACKUPS_KEPT", "0")))
            .spawn()
            .expect("the binary");
        let mut process = Self { child, monitor, app, client, start_up: Duration::ZERO };
        while process.ask("healthz").await.is_none() {
            assert!(matches!(process.child.try_wait(), Ok(None)), "the bot has ended");
            tokio::time::sleep(Duration::from_millis(2)).await;
        }
        process.start_up = launched.elapsed();
        process
    }

    pub fn app_url(&self) -> String {
        format!("http://{}/app/", self.app)
    }

    async fn ask(&self, path: &str) -> Option<String> {
        let answer = self.client.get(format!("http://{}/{path}", self.monitor)).send().await;
        answer.ok()?.error_for_status().ok()?.text().await.ok()
    }

    pub async fn metric(&self, name: &str) -> f64 {
        let all = self.ask("metrics").await.expect("metrics");
        let value = all.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' '));
        value.and_then(|value| value.parse().ok()).expect("a known metric")
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(format!("/proc/{}/{file}", self.child.id())).expect("Linux's /proc")
    }

    /// User and system time, of all threads.
    pub fn cpu(&self) -> Duration {
        let stat = self.read("stat");
        let times = stat.rsplit(") ").next().unwrap_or_default().split(' ').skip(11).take(2);
        TICK * times.map(|ticks| ticks.parse::<u32>().expect("a time")).sum()
    }

    /// The most that has been resident, the program's own pages included.
    pub fn peak_mib(&self) -> f64 {
        self.mib("VmHWM:")
    }

    pub fn resident_mib(&self) -> f64 {
        self.mib("VmRSS:")
    }

    pub fn open_files(&self) -> usize {
        fs::read_dir(format!("/proc/{}/fd", self.child.id())).expect("Linux's /proc").count()
    }

    fn mib(&self, field: &str) -> f64 {
        let status = self.read("status");
        let size = status.lines().find_map(|line| line.strip_prefix(field)?.strip_suffix("kB"));
        size.and_then(|size| size.trim().parse::<f64>().ok()).expect("a size") / 1024.0
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
