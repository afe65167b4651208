//! Our window on macOS, whose content is a Core Animation layer, which shows a bitmap with or without a GPU.

mod application;

use std::ptr;

use anyhow::{Context, Result, ensure};
use glam::{DVec2, dvec2};
use objc2::rc::{Retained, autoreleasepool};
use objc2::runtime::{AnyObject, ProtocolObject};
use objc2::{MainThreadMarker, MainThreadOnly};
use objc2_app_kit::{
    NSBackingStoreType, NSColorSpace, NSView, NSWindow, NSWindowCollectionBehavior,
    NSWindowStyleMask,
};
use objc2_core_foundation::{CFData, CFRetained};
use objc2_core_graphics::{
    CGBitmapInfo, CGColorRenderingIntent, CGDataProvider, CGDisplayBounds, CGImage,
    CGImageAlphaInfo, CGImageByteOrderInfo, CGMainDisplayID,
};
use objc2_foundation::{NSPoint, NSRect, NSSize, NSString};
use objc2_quartz_core::{CALayer, CATransaction, kCAFilterNearest};

use crate::platform::WITHOUT_A_WINDOW;
use crate::platform::macos_input::from_top;
use application::Application;

/// Sizes and places are in points, so on a Retina display each of our pixels covers four.
pub struct Window {
    pub(super) application: Application,
    pub(super) native: Retained<NSWindow>,
    view: Retained<NSView>,
    layer: Retained<CALayer>,
}

impl Window {
    pub fn open(title: &str, width: usize, height: usize) -> Result<Self> {
        let main_thread = MainThreadMarker::new().with_context(|| {
            format!("only the main thread can open a window; {WITHOUT_A_WINDOW}")
        })?;
        autoreleasepool(|_| {
            let application = Application::start(main_thread);
            let native = new_window(main_thread, NSSize::new(width as f64, height as f64));
            native.setTitle(&NSString::from_str(title));
            native.setDelegate(Some(ProtocolObject::from_ref(&*application.quit_listener)));

            let (view, layer) = (NSView::new(main_thread), CALayer::new());
            layer.setOpaque(true);
            // SAFETY: it is a constant of Core Animation's.
            layer.setMagnificationFilter(unsafe { kCAFilterNearest });
            // In this order, the view hosts the layer and leaves its contents to us.
            view.setLayer(Some(&layer));
            view.setWantsLayer(true);
            native.setContentView(Some(&view));

            native.center();
            native.makeKeyAndOrderFront(None);
            application.come_to_front();
            Ok(Self { application, native, view, layer })
        })
    }

    pub fn is_open(&self) -> bool {
        !self.application.is_asked_to_quit()
    }

    /// Shows a copy of `pixels`.
    pub fn update_with_buffer(&self, pixels: &[u32], width: usize, height: usize) -> Result<()> {
        autoreleasepool(|_| {
            let image = new_image(pixels, width, height)?;
            let contents: &AnyObject = (*image).as_ref();
            CATransaction::begin();
            // Or each frame would fade in over a quarter of a second.
            CATransaction::setDisableActions(true);
            // SAFETY: a layer's contents may be a `CGImage`, which it then retains.
            unsafe { self.layer.setContents(Some(contents)) };
            CATransaction::commit();
            Ok(())
        })
    }

    pub(super) fn size(&self) -> DVec2 {
        let size = self.view.bounds().size;
        dvec2(size.width, size.height)
    }

    /// Where a point of the window, title bar and all, is in the picture.
    pub(super) fn in_picture(&self, point: NSPoint) -> DVec2 {
        let point = self.view.convertPoint_fromView(point, None);
        from_top(dvec2(point.x, point.y), self.size().y)
    }

    /// In Quartz's coordinates, which start at the top of the main display whichever one this is on.
    pub(super) fn centre(&self) -> DVec2 {
        let in_window = self.view.convertRect_toView(self.view.bounds(), None);
        let NSRect { origin, size } = self.native.convertRectToScreen(in_window);
        let centre = dvec2(origin.x + size.width / 2.0, origin.y + size.height / 2.0);
        from_top(centre, CGDisplayBounds(CGMainDisplayID()).size.height)
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        autoreleasepool(|_| {
            self.native.setDelegate(None);
            self.native.close();
        });
    }
}

fn new_window(main_thread: MainThreadMarker, size: NSSize) -> Retained<NSWindow> {
    let style = NSWindowStyleMask::Titled
        | NSWindowStyleMask::Closable
        | NSWindowStyleMask::Miniaturizable
        | NSWindowStyleMask::Resizable;
    // SAFETY: closing would release the window, which is ours to release, so that is turned off.
    let window = unsafe {
        let window = NSWindow::initWithContentRect_styleMask_backing_defer(
            NSWindow::alloc(main_thread),
            NSRect::new(NSPoint::ZERO, size),
            style,
            NSBackingStoreType::Buffered,
            false,
        );
        window.setReleasedWhenClosed(false);
        window
    };
    window.setAcceptsMouseMovedEvents(true);
    window.setCollectionBehavior(NSWindowCollectionBehavior::FullScreenPrimary);
    // With the frames' own colour space, this process need not convert them.
    window.setColorSpace(Some(&NSColorSpace::sRGBColorSpace()));
    window
}

fn new_image(pixels: &[u32], width: usize, height: usize) -> Result<CFRetained<CGImage>> {
    ensure!(pixels.len() == width * height, "the frame is not {width}x{height}");
    let bytes = CFData::from_bytes(bytemuck::cast_slice(pixels));
    let provider = CGDataProvider::with_cf_data(Some(&bytes));
    let colors = NSColorSpace::sRGBColorSpace().CGColorSpace();
    // Words of `0xAARRGGBB`, with the alpha ignored.
    let layout = CGImageAlphaInfo::NoneSkipFirst.0 | CGImageByteOrderInfo::Order32Little.0;
    // SAFETY: the provider has every row, and the table for decoding may be null.
    let image = unsafe {
        CGImage::new(
            width,
            height,
            u8::BITS as usize,
            u32::BITS as usize,
            width * size_of::<u32>(),
            colors.as_deref(),
            CGBitmapInfo(layout),
            provider.as_deref(),
            ptr::null(),
            false,
            CGColorRenderingIntent::RenderingIntentDefault,
        )
    };
    image.context("Core Graphics refuses the frame")
}
