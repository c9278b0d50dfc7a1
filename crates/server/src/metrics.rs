//! What a server counts, in the form that Prometheus reads. No metric has a label, so none can name anyone.

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::metrics::{counter::ConstCounter, histogram};
use prometheus_client::registry::Registry;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

pub(crate) const MEDIA_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// Its clones count together.
#[derive(Clone)]
pub(crate) struct Metrics {
    pub(crate) commands: Histogram,
    pub(crate) steps: Counter,
    pub(crate) rooms_made: Counter,
    pub(crate) rooms_refused: Counter,
    pub(crate) connections_refused: Counter,
    pub(crate) storage_failures: Counter,
    pub(crate) date_jumps: Counter,
}

/// How things stand at one moment.
pub(crate) struct Levels {
    pub(crate) connections: usize,
    pub(crate) most_connections: usize,
    pub(crate) open_rooms: usize,
    pub(crate) pressure: f64,
    pub(crate) can_store: bool,
}

impl Default for Metrics {
    fn default() -> Self {
        Self {
            // From about a millisecond to 8 s, with a bound at 250 ms.
            commands: Histogram::new(histogram::exponential_buckets(1.0 / 1024.0, 2.0, 14)),
            steps: Counter::default(),
            rooms_made: Counter::default(),
            rooms_refused: Counter::default(),
            connections_refused: Counter::default(),
            storage_failures: Counter::default(),
            date_jumps: Counter::default(),
        }
    }
}

impl Metrics {
    pub(crate) fn text(&self, levels: &Levels) -> String {
        let mut registry = Registry::default();
        let own = registry.sub_registry_with_prefix("sprouts");
        own.register("command_seconds", "From reading a command until it is done", self.commands.clone());
        for (name, help, counter) in [
            ("moves", "Moves and resignations stored in rooms", &self.steps),
            ("rooms_made", "Rooms made for friends", &self.rooms_made),
            ("rooms_refused", "New rooms and classes refused by a busy server", &self.rooms_refused),
            ("connections_refused", "Pages turned away", &self.connections_refused),
            ("storage_failures", "Reads and writes that failed", &self.storage_failures),
            ("date_jumps", "Jumps of the system's date", &self.date_jumps),
        ] {
            own.register(name, help, counter.clone());
        }
        for (name, help, level) in [
            ("connections", "Open WebSockets", levels.connections as f64),
            ("max_connections", "The most that are let in", levels.most_connections as f64),
            ("open_rooms", "Rooms in memory, with the boards of classes", levels.open_rooms as f64),
            ("pressure", "Work in hand. From 1, new rooms are refused", levels.pressure),
            ("database_up", "Whether rooms and classes can be stored", levels.can_store.into()),
        ] {
            own.register(name, help, ConstGauge::new(level));
        }
        add_process(registry.sub_registry_with_prefix("process"));
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &registry).map_or(String::new(), |()| text)
    }
}

/// What the system does not tell is left out.
fn add_process(registry: &mut Registry) -> Option<()> {
    let (mut system, own) = (System::new(), sysinfo::get_current_pid().ok()?);
    let wanted = ProcessRefreshKind::nothing().without_tasks().with_cpu().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, wanted);
    let process = system.process(own)?;
    let seconds = process.accumulated_cpu_time() as f64 / 1000.0;
    registry.register("cpu_seconds", "User and system time", ConstCounter::new(seconds));
    for (name, help, level) in [
        ("resident_memory_bytes", "Resident memory", Some(process.memory() as usize)),
        ("open_fds", "Open files and sockets", process.open_files()),
        ("threads", "Threads", std::fs::read_dir("/proc/self/task").ok().map(Iterator::count)),
    ] {
        level.into_iter().for_each(|level| registry.register(name, help, ConstGauge::new(level as f64)));
    }
    Some(())
}
