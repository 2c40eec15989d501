//! Throughput in memory.

use criterion::{Criterion, SamplingMode, Throughput};
use std::time::Duration;
use textcore::Input;

fn group<T>(criterion: &mut Criterion, name: &str, text: &str, all: &[(&str, impl Fn() -> T)]) {
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::BytesDecimal(text.len() as u64)).sampling_mode(SamplingMode::Flat);
    for (name, contender) in all {
        group.bench_function(*name, |bencher| bencher.iter(contender));
    }
}

fn tokenizers(criterion: &mut Criterion) {
    let text = &bench::integers(1_000_000);
    let our_tokens = || {
        let (mut input, mut bytes) = (Input::new(text.as_bytes()), 0);
        while let Some(token) = input.token().unwrap() {
            bytes += token.len() as i64;
        }
        bytes
    };
    let our_integers = || {
        let (mut input, mut sum) = (Input::new(text.as_bytes()), 0);
        while !input.at_end().unwrap() {
            sum += input.int::<i64>().unwrap();
        }
        sum
    };
    let std_tokens = || text.split_ascii_whitespace().map(|token| token.len() as i64).sum();
    let std_integers = || text.split_ascii_whitespace().map(|n| n.parse::<i64>().unwrap()).sum();
    let mut compare = |name, ours: &dyn Fn() -> i64, std: &dyn Fn() -> i64| {
        assert_eq!(ours(), std());
        group(criterion, name, text, &[("textcore", ours), ("std", std)]);
    };
    compare("tokenizer/tokens", &our_tokens, &std_tokens);
    compare("tokenizer/integers", &our_integers, &std_integers);
}

fn main() {
    // A hundred benchmarks must fit in about two minutes.
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(50))
        .measurement_time(Duration::from_millis(400))
        .sample_size(10)
        .nresamples(2000)
        .configure_from_args();
    for case in bench::cases() {
        group(&mut criterion, &case.name(), &case.input, &case.contenders());
    }
    tokenizers(&mut criterion);
    criterion.final_summary();
}
