//! Sizes and times as users write them.

use std::time::Duration;

/// The memory that the program needs beside the solver's own.
pub(crate) const OVERHEAD: u64 = 16 << 20;

pub(crate) const LEAST_MEMORY: u64 = 24 << 20;

fn number_and_unit(text: &str) -> Option<(f64, String)> {
    let split = text.find(|c: char| c.is_alphabetic()).unwrap_or(text.len());
    let number = text[..split].trim().parse().ok().filter(|&number: &f64| number > 0.0)?;
    Some((number, text[split..].trim().to_lowercase()))
}

/// The bytes in a size such as `500M` or `2G`, if a solver can work in them.
pub fn read_memory(text: &str) -> Result<u64, String> {
    let bytes = number_and_unit(text).and_then(|(number, unit)| {
        let power = ["", "k", "m", "g", "t"]
            .iter()
            .position(|&prefix| prefix == unit.trim_end_matches("ib").trim_end_matches('b'))?;
        Some((number * 1024f64.powi(power as i32)) as u64)
    });
    match bytes {
        Some(bytes) if bytes >= LEAST_MEMORY => Ok(bytes),
        Some(_) => Err(format!("the solver needs at least {}M", LEAST_MEMORY >> 20)),
        None => Err("give a size such as 500M or 2G".into()),
    }
}

/// Half of the memory that the machine or its container has.
pub fn usual_memory() -> u64 {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    // Without `/proc` the memory is unknown, and to ask for the container's would panic.
    if system.total_memory() == 0 {
        return 2 << 30;
    }
    let total = system.cgroup_limits().map_or(system.total_memory(), |limits| limits.total_memory);
    (total / 2).max(LEAST_MEMORY)
}

/// A time such as `90s`, `10m` or `2h`. A bare number is seconds.
pub fn read_time(text: &str) -> Result<Duration, String> {
    let seconds = number_and_unit(text).and_then(|(number, unit)| {
        let units = [
            ("ms", 0.001),
            ("", 1.0),
            ("s", 1.0),
            ("m", 60.0),
            ("min", 60.0),
            ("h", 3600.0),
            ("d", 86_400.0),
        ];
        Some(number * units.iter().find(|(name, _)| *name == unit)?.1)
    });
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("give a time such as 90s, 10m or 2h".into())
}
