//! A cursor for Xwayland, which cannot be seen and yet does not count as hidden.
//!
//! Xwayland locks a pointer that is both hidden and confined. An absolute device then either
//! reports nothing, or repeats its whole distance from the frozen cursor in every event.

use anyhow::{Context, Result};
use x11rb::connection::Connection;
use x11rb::protocol::render::{self, ConnectionExt as _, PictType, PictureWrapper};
use x11rb::protocol::xinput::{ConnectionExt as _, Device};
use x11rb::protocol::xproto::{self, PixmapWrapper, Rectangle};

use super::Server;

/// The extension that says so is missing before version 23.1.
pub(super) fn is_xwayland(server: &Server) -> Result<bool> {
    let devices = server.connection.xinput_xi_query_device(Device::ALL)?.reply()?.infos;
    Ok(devices.iter().any(|device| device.name.starts_with(b"xwayland-")))
}

/// One black pixel, with an opacity of 1 in 255.
pub(super) fn faint(server: &Server) -> Result<xproto::Cursor> {
    let connection = &server.connection;
    let formats = connection.render_query_pict_formats()?.reply()?.formats;
    let is_argb = |it: &&render::Pictforminfo| {
        (it.type_, it.depth, it.direct.alpha_mask) == (PictType::DIRECT, 32, 0xff)
    };
    let format = formats.iter().find(is_argb).context("the X server has no ARGB pictures")?.id;
    let pixmap = PixmapWrapper::create_pixmap(connection, 32, server.root, 1, 1)?;
    let picture =
        PictureWrapper::create_picture(connection, pixmap.pixmap(), format, &Default::default())?;
    let colour = render::Color { red: 0, green: 0, blue: 0, alpha: 0x0101 };
    let pixel = Rectangle { x: 0, y: 0, width: 1, height: 1 };
    connection.render_fill_rectangles(render::PictOp::SRC, picture.picture(), colour, &[pixel])?;
    let cursor = connection.generate_id()?;
    connection.render_create_cursor(cursor, picture.picture(), 0, 0)?.check()?;
    Ok(cursor)
}
