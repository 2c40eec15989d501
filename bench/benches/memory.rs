//! Throughput in memory.

use criterion::{Criterion, SamplingMode, Throughput};
use std::{hint::black_box, time::Duration};

fn group<T>(criterion: &mut Criterion, name: &str, text: &str, all: &[(&str, impl Fn() -> T)]) {
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::BytesDecimal(text.len() as u64)).sampling_mode(SamplingMode::Flat);
    for (name, contender) in all {
        group.bench_function(*name, |bencher| bencher.iter(contender));
    }
}

fn main() {
    // A hundred benchmarks must fit in about two minutes.
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(50))
        .measurement_time(Duration::from_millis(600))
        .sample_size(10)
        .nresamples(2000)
        .configure_from_args();
    for case in bench::cases() {
        group(&mut criterion, &case.name(), &case.input, &case.contenders());
    }
    for task in bench::dictionary_tasks() {
        group(&mut criterion, &format!("dictionary/{}", task.name), &task.text, &task.contenders());
    }
    let (text, tasks) = &bench::tokenizer_tasks();
    for (task, both) in tasks {
        let both = [0, 1].map(|i| (bench::TOKENIZERS[i], move || both[i](black_box(text))));
        group(&mut criterion, &format!("tokenizer/{task}"), text, &both);
    }
    criterion.final_summary();
}
