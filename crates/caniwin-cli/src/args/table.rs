//! The `--table` option.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use caniwin::{Mmap, Table};

#[derive(clap::Args)]
pub struct TableArgs {
    /// A table from `caniwin generate`, used for the positions that it covers
    #[arg(long = "table", value_name = "FILE")]
    path: Option<PathBuf>,
}

impl TableArgs {
    pub fn read_table(&self) -> Result<Option<Table<Vec<u8>>>> {
        self.path.as_deref().map(read_table_file).transpose()
    }

    /// Maps the table instead of copying it. Only for a command that makes one query and exits.
    #[expect(unsafe_code, reason = "memory-maps the table")]
    pub fn map_table(&self) -> Result<Option<Table<Mmap>>> {
        let Some(path) = &self.path else { return Ok(None) };
        // SAFETY: The file must not change while it is mapped. `generate` replaces a table by
        // renaming, which leaves the mapped file intact, and the mapping lasts for one query.
        let table = unsafe { Table::map(path) };
        Ok(Some(table.with_context(|| describe_open_failure(path))?))
    }
}

/// Reads a table into memory, so that later changes to the file cannot affect the command.
pub fn read_table_file(path: &Path) -> Result<Table<Vec<u8>>> {
    Table::read(path).with_context(|| describe_open_failure(path))
}

fn describe_open_failure(path: &Path) -> String {
    format!("cannot open {}", path.display())
}
