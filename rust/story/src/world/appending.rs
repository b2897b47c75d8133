//! Writes values as `postcard` does, onto the end of some bytes.

use postcard::ser_flavors::Flavor;
use serde::Serialize;

pub(crate) fn append(
    bytes: &mut Vec<u8>,
    value: &(impl Serialize + ?Sized),
) -> postcard::Result<()> {
    postcard::serialize_with_flavor(value, ByteByByte(bytes))
}

/// Most values take a byte or two, for which a call to copy memory is slow.
struct ByteByByte<'a>(&'a mut Vec<u8>);

impl Flavor for ByteByByte<'_> {
    type Output = ();

    #[inline]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.0.push(byte);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}
