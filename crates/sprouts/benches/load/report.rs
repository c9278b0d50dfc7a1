//! What the moves took, and what the server used meanwhile.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use tokio::time::{Instant, sleep_until};

use crate::client::{Served, get, metric};

const ROWS: u32 = 12;

/// A row's memory, threads and files are the medians of this many samples.
const SAMPLES: u32 = 9;

const TARGET: Duration = Duration::from_millis(250);
const MIB: f64 = (1 << 20) as f64;

#[derive(Default)]
pub(crate) struct Tally {
    pub(crate) rooms: RefCell<Vec<Duration>>,
    pub(crate) classes: RefCell<Vec<Duration>>,
    pub(crate) refusals: Cell<usize>,
}

pub(crate) struct Report<'a> {
    server: &'a Served,
    tally: &'a Tally,
    began: Instant,
    first: Sample,
}

#[derive(Clone, Copy)]
struct Sample {
    cpu: f64,
    clients_cpu: f64,
    /// MiB, threads, open files and connections. What this system does not tell is not a number.
    levels: [f64; 4],
}

async fn sample(server: &Served) -> Sample {
    let port = server.metrics_port.unwrap();
    let text = tokio::task::spawn_blocking(move || get(port, "/metrics")).await.unwrap();
    let of = |name| metric(&text, name).unwrap_or(f64::NAN);
    // The nanoseconds that the clients' thread has run.
    let own = std::fs::read_to_string("/proc/self/schedstat").unwrap_or_default();
    let memory = of("process_resident_memory_bytes") / MIB;
    Sample {
        cpu: of("process_cpu_seconds_total"),
        clients_cpu: own.split(' ').next().and_then(|time| time.parse().ok()).unwrap_or(f64::NAN) / 1e9,
        levels: [memory, of("process_threads"), of("process_open_fds"), of("sprouts_connections")],
    }
}

fn percentiles(mut times: Vec<Duration>) -> [u128; 4] {
    times.sort_unstable();
    [500, 990, 999, 1000]
        .map(|rank| times.get(times.len().saturating_sub(1) * rank / 1000).map_or(0, Duration::as_millis))
}

impl<'a> Report<'a> {
    pub(crate) async fn begin(server: &'a Served, tally: &'a Tally) -> Self {
        let first = sample(server).await;
        [&tally.rooms, &tally.classes].into_iter().for_each(|times| times.borrow_mut().clear());
        Self { server, tally, began: Instant::now(), first }
    }

    pub(crate) async fn follow(self, length: Duration) {
        println!("second  moves  median ms  99% ms  cores  memory MiB  threads  files  connections");
        let (mut last, mut all) = (self.first, [Vec::new(), Vec::new()]);
        for row in 0..ROWS {
            let mut samples = Vec::new();
            for part in 1..=SAMPLES {
                sleep_until(self.began + length * (row * SAMPLES + part) / (ROWS * SAMPLES)).await;
                samples.push(sample(self.server).await);
            }
            let before = std::mem::replace(&mut last, samples[samples.len() - 1]);
            let [memory, threads, files, connections] = [0, 1, 2, 3].map(|level| {
                samples.sort_by(|a, b| a.levels[level].total_cmp(&b.levels[level]));
                samples[samples.len() / 2].levels[level]
            });
            let times = [self.tally.rooms.take(), self.tally.classes.take()];
            let ([median, slow, ..], moves) = (percentiles(times.concat()), times[0].len() + times[1].len());
            println!(
                "{:6} {moves:6} {median:10} {slow:7} {:6.2} {memory:11.1} {threads:8} {files:6} {connections:12}",
                self.began.elapsed().as_secs(),
                (last.cpu - before.cpu) / (length / ROWS).as_secs_f64(),
            );
            all.iter_mut().zip(times).for_each(|(all, times)| all.extend(times));
        }
        self.sum_up(last, all);
    }

    fn sum_up(&self, last: Sample, [rooms, classes]: [Vec<Duration>; 2]) {
        let (seconds, moves) = (self.began.elapsed().as_secs_f64(), (rooms.len() + classes.len()) as f64);
        for (place, times) in [("rooms", rooms), ("classes", classes)] {
            let (count, quick) = (times.len(), times.iter().filter(|&&time| time <= TARGET).count());
            let [median, slow, slower, slowest] = percentiles(times);
            println!(
                "{count} moves in {place}: median {median} ms, 99% {slow} ms, 99.9% {slower} ms, slowest {slowest} ms; {:.2}% within {TARGET:?}",
                100.0 * quick as f64 / count as f64
            );
        }
        let (cpu, clients) = (last.cpu - self.first.cpu, last.clients_cpu - self.first.clients_cpu);
        println!(
            "The server took {cpu:.1} s of CPU: {:.2} cores, and {:.2} ms a move. The clients took {:.2} cores.",
            cpu / seconds,
            1000.0 * cpu / moves,
            clients / seconds
        );
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", self.server.child.id())).unwrap_or_default();
        let peak = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok());
        println!(
            "Peak memory: {:.0} MiB. New rooms and classes refused: {}.",
            peak.unwrap_or(f64::NAN) / 1024.0,
            self.tally.refusals.get()
        );
    }
}
