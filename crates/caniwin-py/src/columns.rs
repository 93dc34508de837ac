//! Reads and writes columns of integers, one chunk of rows at a time.

use std::any::type_name;
use std::ffi::CString;
use std::ops::Range;

use bytemuck::NoUninit;
use pyo3::buffer::ElementType::{self, SignedInteger, UnsignedInteger};
use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyIterator, PyMemoryView, PySlice};

use crate::errors::with_attribute;

/// The rows that are converted at a time: few enough that the copies stay in the CPU's cache.
pub const ROWS_PER_CHUNK: usize = 4096;

/// An argument that is a buffer of integers of any width and byte order, or a collection of ints.
pub struct InputColumn<'py, T> {
    /// The parameter's name, for error messages.
    name: &'static str,
    source: Source<'py, T>,
    /// The rows that [`Self::read_chunk`] last read.
    chunk: Vec<T>,
}

enum Source<'py, T> {
    /// A memoryview handles strides and alignment. pyo3's `PyBuffer` is not usable: on a
    /// little-endian machine it accepts big-endian items as native and rejects little-endian ones.
    Buffer {
        view: Bound<'py, PyMemoryView>,
        decoder: Decoder<T>,
        is_big_endian: bool,
    },
    Iterator(Bound<'py, PyIterator>),
}

/// Appends the integers in `bytes` to `output`. The error is the index of the first integer that
/// does not fit in `T`.
type Decoder<T> = fn(bytes: &[u8], is_big_endian: bool, output: &mut Vec<T>) -> Result<(), usize>;

impl<'py, T> InputColumn<'py, T>
where
    T: Default + TryFrom<i64> + TryFrom<u64> + FromPyObjectOwned<'py, Error = PyErr>,
{
    pub fn new(name: &'static str, object: &Bound<'py, PyAny>) -> PyResult<Self> {
        let source = match PyMemoryView::from(object) {
            Ok(view) => Self::create_buffer_source(name, view)?,
            Err(_) => Source::Iterator(object.try_iter()?),
        };
        Ok(Self { name, source, chunk: Vec::new() })
    }

    fn create_buffer_source(
        name: &str,
        view: Bound<'py, PyMemoryView>,
    ) -> PyResult<Source<'py, T>> {
        let dimension_count: usize = view.getattr("ndim")?.extract()?;
        if dimension_count != 1 {
            let message = format!("{name} must have one dimension, not {dimension_count}");
            return Err(PyValueError::new_err(message));
        }
        let format: String = view.getattr("format")?.extract()?;
        let element_type = ElementType::from_format(&CString::new(format.as_str())?);
        let Some(decoder) = select_decoder(element_type) else {
            let message = format!("{name} must hold integers, but its buffer format is {format:?}");
            return Err(PyTypeError::new_err(message));
        };
        let is_big_endian = match format.chars().next() {
            Some('>' | '!') => true,
            Some('<') => false,
            _ => cfg!(target_endian = "big"),
        };
        Ok(Source::Buffer { view, decoder, is_big_endian })
    }

    /// Reads `rows`, which must start where the previous call's rows ended.
    pub fn read_chunk(&mut self, rows: Range<usize>) -> PyResult<&[T]> {
        let Self { name, source, chunk } = self;
        chunk.clear();
        match source {
            Source::Buffer { view, decoder, is_big_endian } => {
                let py = view.py();
                let slice = PySlice::new(py, rows.start as isize, rows.end as isize, 1);
                let bytes = view.get_item(slice)?.call_method0("tobytes")?;
                if let Err(offset) = decoder(bytes.extract()?, *is_big_endian, chunk) {
                    let message = format!("the value does not fit in {}", type_name::<T>());
                    let error = PyOverflowError::new_err(message);
                    return Err(add_row_context(py, name, rows.start + offset, error));
                }
            }
            Source::Iterator(items) => {
                let py = items.py();
                for (row, item) in rows.zip(items) {
                    let value = item?.extract();
                    chunk.push(value.map_err(|error| add_row_context(py, name, row, error))?);
                }
            }
        }
        Ok(chunk)
    }
}

/// Returns the decoder of `element_type`, or `None` if it is not an integer type.
fn select_decoder<T>(element_type: ElementType) -> Option<Decoder<T>>
where
    T: Default + TryFrom<i64> + TryFrom<u64>,
{
    macro_rules! decoder {
        ($item:ty as $wide:ty) => {
            |bytes, is_big_endian, output| {
                if is_big_endian {
                    decode_integers(
                        bytes,
                        |item| <$wide>::from(<$item>::from_be_bytes(item)),
                        output,
                    )
                } else {
                    decode_integers(
                        bytes,
                        |item| <$wide>::from(<$item>::from_le_bytes(item)),
                        output,
                    )
                }
            }
        };
    }
    Some(match element_type {
        SignedInteger { bytes: 1 } => decoder!(i8 as i64),
        SignedInteger { bytes: 2 } => decoder!(i16 as i64),
        SignedInteger { bytes: 4 } => decoder!(i32 as i64),
        SignedInteger { bytes: 8 } => decoder!(i64 as i64),
        UnsignedInteger { bytes: 1 } => decoder!(u8 as u64),
        UnsignedInteger { bytes: 2 } => decoder!(u16 as u64),
        UnsignedInteger { bytes: 4 } => decoder!(u32 as u64),
        UnsignedInteger { bytes: 8 } => decoder!(u64 as u64),
        _ => return None,
    })
}

/// Implements a [`Decoder`] for items of `N` bytes, which `decode_item` converts to 64 bits.
fn decode_integers<const N: usize, Wide, T: TryFrom<Wide> + Default>(
    bytes: &[u8],
    decode_item: impl Fn([u8; N]) -> Wide,
    output: &mut Vec<T>,
) -> Result<(), usize> {
    let (items, _) = bytes.as_chunks::<N>();
    let values = items.iter().map(|&item| T::try_from(decode_item(item)).ok());
    // This loop has no early exit, so that the compiler vectorises it.
    let mut all_fit = true;
    output.extend(values.clone().map(|value| {
        all_fit &= value.is_some();
        value.unwrap_or_default()
    }));
    if all_fit { Ok(()) } else { Err(values.take_while(Option::is_some).count()) }
}

/// Adds `column_name` and `index` to the message of a conversion error, and sets its `index`.
#[cold]
fn add_row_context(py: Python<'_>, column_name: &str, index: usize, error: PyErr) -> PyErr {
    let message = format!("at index {index} of {column_name}: {}", error.value(py));
    let error = if error.is_instance_of::<PyOverflowError>(py) {
        PyOverflowError::new_err(message)
    } else if error.is_instance_of::<PyTypeError>(py) {
        PyTypeError::new_err(message)
    } else {
        error
    };
    with_attribute(py, error, "index", index)
}

/// An integer type that `array.array` can hold.
pub trait ArrayElement: NoUninit {
    /// The `typecode` of the array.
    const TYPE_CODE: &str;
}

impl ArrayElement for i8 {
    const TYPE_CODE: &str = "b";
}

impl ArrayElement for i32 {
    const TYPE_CODE: &str = "i";
}

impl ArrayElement for u64 {
    const TYPE_CODE: &str = "Q";
}

/// Builds an `array.array`. If the array cannot grow, the error is a `MemoryError`.
pub struct OutputColumn<'py, T> {
    array: Bound<'py, PyAny>,
    /// The values that are not yet in `array`.
    buffer: Vec<T>,
}

impl<'py, T: ArrayElement> OutputColumn<'py, T> {
    pub fn new(py: Python<'py>) -> PyResult<Self> {
        let array = py.import("array")?.call_method1("array", (T::TYPE_CODE,))?;
        Ok(Self { array, buffer: Vec::new() })
    }

    /// Appends `values`, and runs Python's signal handlers once for each chunk.
    pub fn extend(&mut self, values: impl IntoIterator<Item = T>) -> PyResult<()> {
        self.buffer.extend(values);
        if self.buffer.len() >= ROWS_PER_CHUNK {
            self.flush_buffer()?;
            self.array.py().check_signals()?;
        }
        Ok(())
    }

    pub fn into_array(mut self) -> PyResult<Bound<'py, PyAny>> {
        self.flush_buffer()?;
        Ok(self.array)
    }

    fn flush_buffer(&mut self) -> PyResult<()> {
        let source: &[u8] = bytemuck::cast_slice(&self.buffer);
        // `PyBytes::new` would panic if the allocation failed.
        let bytes = PyBytes::new_with(self.array.py(), source.len(), |destination| {
            destination.copy_from_slice(source);
            Ok(())
        })?;
        self.array.call_method1("frombytes", (bytes,))?;
        self.buffer.clear();
        Ok(())
    }
}
