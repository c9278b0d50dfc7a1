//! Prints `web/page/kit/pictures.json` again, from the records in `web/page/kit/plans.json`, which it reads from standard input.

use serde_json::{Value, json};
use sprouts_game::Import;

/// Thousandths of the sheet's short side are fine enough for paper.
fn coarse(value: &Value) -> Value {
    match value {
        Value::Array(items) => items.iter().map(coarse).collect(),
        other => json!(other.as_i64().map(|number| (number + 500) / 1000)),
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (plans, mut rows): (Value, _) = (serde_json::from_reader(std::io::stdin())?, Vec::new());
    for (name, record) in plans["pictures"].as_object().ok_or("the plans have no pictures")? {
        let game = record
            .as_str()
            .unwrap_or_default()
            .parse::<Import>()
            .map_err(|error| format!("{name}: {error}"))?;
        let report = serde_json::to_value(game.draw()?.report())?;
        let lines = report["moves"].as_array().into_iter().flatten().map(|made| coarse(&made["path"]));
        let picture = json!({"spots": coarse(&report["spots"]), "lines": Vec::from_iter(lines), "arms": coarse(&report["arms"])});
        rows.push(format!("\"{name}\":{picture}"));
    }
    println!("{{\n{}\n}}", rows.join(",\n"));
    Ok(())
}
