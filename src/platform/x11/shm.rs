//! Frames in memory that the X server reads directly (MIT-SHM). minifb would copy each frame once
//! and then send it through a socket.

use std::fs::File;
use std::os::fd::{AsRawFd, FromRawFd};
use std::{env, io, mem, ptr, slice};

use anyhow::Result;
use x11rb::connection::Connection;
use x11rb::protocol::shm::{self, ConnectionExt as _};
use x11rb::protocol::xproto::{self, ConnectionExt as _, CreateGCAux, ImageFormat, ImageOrder};

use crate::raster::Frame;

pub(super) struct SharedFrames {
    window: xproto::Window,
    context: xproto::Gcontext,
    depth: u8,
    segment: Option<(shm::Seg, Mapping)>,
    size: (u16, u16),
    /// Whether the server may still be reading the segment.
    in_flight: bool,
}

impl SharedFrames {
    /// `None` if the server is remote, too old, or wants other pixels than ours.
    pub fn new(connection: &impl Connection, window: xproto::Window) -> Option<Self> {
        // Only a local socket can carry the file descriptor.
        let is_local = |name: &String| name.starts_with(':') || name.starts_with("unix");
        env::var("DISPLAY").ok().filter(is_local)?;
        let version = connection.shm_query_version().ok()?.reply().ok()?;
        let depth = connection.get_geometry(window).ok()?.reply().ok()?.depth;
        let setup = connection.setup();
        let format = setup.pixmap_formats.iter().find(|format| format.depth == depth)?;
        let usable = (version.major_version, version.minor_version) >= (1, 2)
            && format.bits_per_pixel == 32
            && (setup.image_byte_order == ImageOrder::LSB_FIRST) == cfg!(target_endian = "little");
        let context = connection.generate_id().ok().filter(|_| usable)?;
        connection.create_gc(context, window, &CreateGCAux::new().graphics_exposures(0)).ok()?;
        Some(Self { window, context, depth, segment: None, size: (0, 0), in_flight: false })
    }

    /// Makes the frame safe to draw in, at this size.
    pub fn prepare(
        &mut self,
        connection: &impl Connection,
        width: usize,
        height: usize,
    ) -> Result<()> {
        // Waiting here instead of in `present` lets the server copy while we sleep and simulate.
        if mem::take(&mut self.in_flight) {
            connection.get_input_focus()?.reply()?;
        }
        self.size = (width.try_into()?, height.try_into()?);
        let pixels = (width * height).max(1);
        if let Some((old, _)) = self.segment.take_if(|(_, mapping)| mapping.length < pixels) {
            connection.shm_detach(old)?;
        }
        if self.segment.is_none() {
            let (mapping, file) = Mapping::new(pixels)?;
            let id = connection.generate_id()?;
            connection.shm_attach_fd(id, file, true)?.check()?;
            self.segment = Some((id, mapping));
        }
        Ok(())
    }

    pub fn frame(&mut self) -> Option<Frame<'_>> {
        let (_, mapping) = self.segment.as_mut()?;
        Frame::new(mapping.pixels(), self.size.0.into(), self.size.1.into())
    }

    pub fn present(&mut self, connection: &impl Connection) -> Result<()> {
        let Some((segment, _)) = self.segment else { return Ok(()) };
        let (width, height) = self.size;
        let request = shm::PutImageRequest {
            drawable: self.window,
            gc: self.context,
            total_width: width,
            total_height: height,
            src_width: width,
            src_height: height,
            depth: self.depth,
            format: ImageFormat::Z_PIXMAP.into(),
            shmseg: segment,
            ..Default::default()
        };
        connection.send_trait_request_without_reply(request)?;
        self.in_flight = true;
        Ok(connection.flush()?)
    }
}

/// An anonymous file of pixels, mapped into memory.
struct Mapping {
    start: *mut u32,
    length: usize,
}

impl Mapping {
    fn new(length: usize) -> io::Result<(Self, File)> {
        // SAFETY: the name is a C string.
        let fd = unsafe { libc::memfd_create(c"carom-frame".as_ptr(), libc::MFD_CLOEXEC) };
        if fd < 0 {
            return Err(io::Error::last_os_error());
        }
        // SAFETY: the descriptor is new, so nothing else owns it.
        let file = unsafe { File::from_raw_fd(fd) };
        let bytes = length * size_of::<u32>();
        file.set_len(bytes as u64)?;
        let access = libc::PROT_READ | libc::PROT_WRITE;
        // SAFETY: the kernel picks the address, so no existing memory is affected.
        let start = unsafe {
            libc::mmap(ptr::null_mut(), bytes, access, libc::MAP_SHARED, file.as_raw_fd(), 0)
        };
        if start == libc::MAP_FAILED {
            return Err(io::Error::last_os_error());
        }
        Ok((Self { start: start.cast(), length }, file))
    }

    fn pixels(&mut self) -> &mut [u32] {
        // SAFETY: the mapping is page-aligned, `length` pixels long and lives as long as `self`.
        // The server has it read-only.
        unsafe { slice::from_raw_parts_mut(self.start, self.length) }
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        // SAFETY: this is the mapping that `new` made, and no slice of it outlives `self`.
        unsafe { libc::munmap(self.start.cast(), self.length * size_of::<u32>()) };
    }
}
