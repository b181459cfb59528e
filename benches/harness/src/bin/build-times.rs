//! The build-time rows alone, without first building the comparison and its peers.

fn main() -> std::process::ExitCode {
    partwise_bench_harness::main(partwise_bench_harness::build_times::run)
}
