//! Whole processes. criterion cannot interleave contenders, so this has a harness of its own.

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let has = |flag| arguments.iter().any(|argument| argument == flag);
    let filter = arguments.iter().find(|argument| !argument.starts_with('-'));

    for race in bench::races() {
        let name = format!("process/{}", race.name);
        if has("--list") || filter.is_some_and(|filter| !name.contains(filter)) {
            continue;
        }
        let usages = race.run(if has("--bench") && !has("--test") { race.rounds / 4 } else { 1 });
        println!("{name}");
        for usage in &usages {
            let (ratio, baseline) = (usage.time.div_duration_f64(usages[0].time), usages[0].name);
            let peak = usage.peak_kib.map_or(String::new(), |kib| format!("{kib:>7} KiB at peak"));
            println!("  {:<10} {:>8.2?} {ratio:>6.2} x {baseline} {peak}", usage.name, usage.time);
        }
    }
}
