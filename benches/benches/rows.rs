//! The comparison's workloads under divan, one benchmark for each row, size, library and form.

use std::fmt;

use divan::Bencher;
use harness::rows;
use partwise_benches::entries;
use workloads::{Form, Work};

struct Cell {
    name: String,
    work: Work,
    size: usize,
    entry: usize,
    form: Form,
    operations: usize,
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

fn cells() -> Vec<Cell> {
    let mut cells = Vec::new();
    for row in rows::all() {
        for &size in row.sizes {
            let (work, operations) = (row.work, (row.operations)(size));
            for (index, entry) in entries(work, size).iter().enumerate() {
                cells.extend(entry.forms.iter().map(|&form| {
                    let name =
                        format!("{}/{size}/{} {}", row.name, entry.library, entry.describe(form));
                    Cell {
                        name: name.trim_end().into(),
                        work,
                        size,
                        entry: index,
                        form,
                        operations,
                    }
                }));
            }
        }
    }
    cells
}

/// A sample is one pass, as the untimed preparation must come between any two.
#[divan::bench(args = cells(), sample_size = 1, max_time = 0.25)]
fn row(bencher: Bencher, cell: &Cell) {
    let case = std::cell::RefCell::new(entries(cell.work, cell.size)[cell.entry].build());
    bencher
        .counter(cell.operations)
        .with_inputs(|| case.borrow_mut().prepare())
        .bench_local_values(|()| case.borrow_mut().run(cell.form));
}

fn main() {
    divan::main();
}
