//! Gzip on every core. Blocks of a fixed size are deflated apart and joined into one ordinary stream,
//! so the bytes do not depend on the number of cores.

use std::io::{Result, Write};

use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc};
use rayon::prelude::*;

const BLOCK: usize = 1 << 20;
const BATCH: usize = 16 * BLOCK;
/// Higher levels cost much more time than they save bytes on executables.
const LEVEL: u32 = 3;
/// No name, no time, and no operating system.
const HEADER: [u8; 10] = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff];
const EMPTY_FINAL_BLOCK: [u8; 2] = [3, 0];

pub struct Gzip<W> {
    sink: W,
    waiting: Vec<u8>,
    crc: Crc,
}

impl<W: Write> Gzip<W> {
    pub fn new(mut sink: W) -> Result<Self> {
        sink.write_all(&HEADER)?;
        Ok(Self { sink, waiting: Vec::new(), crc: Crc::new() })
    }

    pub fn finish(mut self) -> Result<()> {
        self.deflate_waiting()?;
        let trailer = [&EMPTY_FINAL_BLOCK[..], &self.crc.sum().to_le_bytes(), &self.crc.amount().to_le_bytes()];
        self.sink.write_all(&trailer.concat())
    }

    fn deflate_waiting(&mut self) -> Result<()> {
        let blocks: Vec<Vec<u8>> = self.waiting.par_chunks(BLOCK).map(deflate).collect::<Result<_>>()?;
        self.crc.update(&self.waiting);
        self.waiting.clear();
        blocks.iter().try_for_each(|block| self.sink.write_all(block))
    }
}

/// Ends on a byte boundary, with no block marked as the last.
fn deflate(block: &[u8]) -> Result<Vec<u8>> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::new(LEVEL));
    encoder.write_all(block)?;
    encoder.flush_finish()
}

impl<W: Write> Write for Gzip<W> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        let taken = bytes.len().min(BATCH - self.waiting.len());
        self.waiting.extend_from_slice(&bytes[..taken]);
        if self.waiting.len() == BATCH {
            self.deflate_waiting()?;
        }
        Ok(taken)
    }

    fn flush(&mut self) -> Result<()> {
        self.sink.flush()
    }
}
