//! Wavefront OBJ and MTL.

use super::{FLAG, assert_colors, assert_refused, assert_triangles, flag, load, quarters, show};
use carom::internals::import::Figure;
use carom::raster::{Blend, Cull};
use glam::{Vec3, vec3};

const CORNERS: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";

#[test]
fn faces_are_read_however_exporters_write_them() {
    let [a, b, c, d] = [[0., 0., 0.], [1., 0., 0.], [1., 1., 0.], [0., 1., 0.]];
    for text in [
        format!("{CORNERS}f 1 2 3 4"),
        format!("{CORNERS}f -4 -3 -2 -1\n"),
        format!("{CORNERS}vn 0 0 1\ns off\ng one\nf 1//1 2//1 3//1\no two\nf 1//1 3//1 4//1\n"),
        format!("{CORNERS}vt 0.5\nf 1/1 2/1 3/1\nf 1 3 4\n"),
        format!("\u{feff}# Größe\n{CORNERS}f\t1  2 \\\n 3 4 # a square\n").replace('\n', "\r\n"),
        format!("{CORNERS}usemtl\nf 1 2 3 4\n").replace('\n', "\r"),
        "v 0,0 0 0\nv 1,000 0 0\nv 1, 1, 0\nv 0 0,1e1 0\nf 1 2 3 4".into(),
        format!("{CORNERS}f 1 2 3 4").replace(' ', "\u{a0}").replace('\n', "\r") + "\n",
        "v 0 0 0 1\nv 1e0 0 0 1\nv 1. 1 -0 1\nv 0 +1 0 1\nf 1 2 3 4".into(),
    ] {
        let figure = Figure::new(load(&[("m.obj", text.as_bytes())]).expect(&text));
        assert_triangles(&figure, &[[a, b, c], [a, c, d]]);
    }
}

#[test]
fn a_concave_face_is_covered_exactly_from_any_first_corner() {
    let dart = [(0, 0), (2, 1), (4, 0), (2, 3)];
    let horseshoe = [(0, 0), (1, 0), (3, 0), (3, 3), (2, 3), (2, 1), (1, 1), (1, 3), (0, 3)];
    let frame = [(0, 0), (3, 0), (3, 3), (0, 3), (0, 0), (1, 1), (1, 2), (2, 2), (2, 1), (1, 1)];
    for (corners, area) in [(&dart[..], 4.0), (&horseshoe, 7.0), (&frame, 8.0)] {
        for first in 0..corners.len() {
            let points = corners.iter().map(|(y, z)| format!("v 5 {y} {z}\n"));
            let face =
                (0..corners.len()).map(|at| format!(" {}", (first + at) % corners.len() + 1));
            let text = String::from_iter(points.chain(["f".into()]).chain(face));
            let figure = Figure::new(load(&[("m.obj", text.as_bytes())]).unwrap());
            let areas = figure.triangles().map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0);
            assert_eq!(areas.sum::<f32>(), area, "{text}");
        }
    }
}

#[test]
fn a_texture_is_upright_and_is_found_by_a_path_from_another_machine() {
    let uvs = "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n";
    let obj = format!("mtllib My Lamp.mtl\n{CORNERS}{uvs}usemtl the glow\nf 1/1 2/2 3/3 4/4");
    for path in ["maps/My Flag.png", "-s 1 1 1 MAPS\\my flag.png", "C:\\Ann\\maps\\My Flag.png"] {
        let mtl = format!("newmtl the glow\r\n\tKd 0\r\n\tmap_Ka\r\n\tmap_Ke {path}\r\n");
        let (mtl, picture) = (("My Lamp.mtl", mtl.as_bytes()), flag(16, 16));
        let model =
            load(&[("m.OBJ", obj.as_bytes()), mtl, ("maps/My Flag.png", &picture)]).unwrap();
        assert!(model.notices().is_empty(), "{:?}", model.notices());
        assert_colors(quarters(&show(model)), FLAG, 1);
    }
}

#[test]
fn materials_keep_their_numbers_and_missing_ones_earn_a_notice() {
    let obj = format!("mtllib m.mtl\n{CORNERS}usemtl glass\nf 1 2 3");
    let mtl = b"newmtl glass\nKd 1 0.5 0\nKs 0.5 0.5 0.5\nNs 40\nd 0.25\nmap_Kd gone.png";
    let model = load(&[("m.obj", obj.as_bytes()), ("m.mtl", mtl)]).unwrap();
    let it = &model.parts()[0].material;
    assert_eq!((it.diffuse, it.specular, it.power), (vec3(1.0, 0.5, 0.0), 0.5, 40));
    assert_eq!((it.opacity, it.blend), (0.25, Blend::Alpha));
    assert!(model.notices()[0].contains("gone.png"));
    assert!(load(&[("m.obj", obj.as_bytes())]).unwrap().notices()[0].contains("m.mtl"));
}

#[test]
fn a_library_is_read_however_exporters_write_it() {
    let mtl = "NEWMTL glass\nkd 0,5 # grey\nMap_kd flag.png\nD 0,25";
    let load_using = |name: &str| {
        let libraries = "mtllib C:\\Ann Lee\\m.mtl\nmtllib m.mtl";
        let obj = format!("{libraries}\n{CORNERS}usemtl {name}\nf 1 2 3");
        load(&[("m.obj", obj.as_bytes()), ("m.mtl", mtl.as_bytes()), ("flag.png", &flag(2, 2))])
    };
    let model = load_using("glass").unwrap();
    let it = &model.parts()[0].material;
    assert_eq!((it.diffuse, it.opacity, it.texture.is_some()), (Vec3::splat(0.5), 0.25, true));
    assert!(model.notices().is_empty(), "{:?}", model.notices());
    assert!(load_using("Glass").unwrap().notices()[0].contains("did you mean \"glass\"?"));
}

#[test]
fn a_short_colour_repeats_its_last_number() {
    let obj = format!("mtllib m.mtl\n{CORNERS}usemtl paint\nf 1 2 3");
    for numbers in ["1 0.5", "1 0.5 ,", ", 1, 0.5, # blue"] {
        let lines = ["Ka", "Kd", "Ks", "Ke"].map(|key| format!("{key} ,\n{key} {numbers}\n"));
        let mtl = format!("newmtl paint\n{}", lines.concat());
        let model = load(&[("m.obj", obj.as_bytes()), ("m.mtl", mtl.as_bytes())]).unwrap();
        assert_eq!(model.parts()[0].material.diffuse, vec3(1.0, 0.5, 0.5), "{numbers}");
    }
}

#[test]
fn a_name_means_the_material_of_the_library_that_was_named_last() {
    let object = |(library, face)| format!("o\nmtllib {library}.mtl\nusemtl paint\nf {face}\n");
    let objects = [("a", "1 2 3"), ("b", "1 3 4"), ("a", "1 2 4")];
    let obj = format!("{CORNERS}{}", String::from_iter(objects.map(object)));
    let (red, blue) = (b"newmtl paint\nKd 1 0 0", b"newmtl paint\nKd 0 0 1");
    let model = load(&[("m.obj", obj.as_bytes()), ("a.mtl", red), ("b.mtl", blue)]).unwrap();
    let colors = Vec::from_iter(model.parts().iter().map(|part| part.material.diffuse));
    assert_eq!(colors, [Vec3::X, Vec3::Z, Vec3::X]);
}

#[test]
fn indented_lines_may_end_in_returns_alone() {
    let obj = "# old Mac\r v 0 0 0\r v 1 0 0\r v 0 1 0\r f 1 2 3\r";
    assert_eq!(load(&[("m.obj", obj.as_bytes())]).unwrap().parts()[0].mesh.triangles().len(), 1);
}

#[test]
fn missing_normals_are_smooth_up_to_a_crease_and_only_solids_lose_their_backs() {
    let roof = "v 0 0 0\nv 0 1 0\nv 1 0 -0.1\nv -1 0 -0.1\nf 1 3 2\nf 1 2 4";
    let roof = load(&[("m.obj", roof.as_bytes())]).unwrap();
    let on_ridge = roof.parts()[0].mesh.vertices().iter().filter(|it| it.position.x == 0.0);
    assert_eq!(
        Vec::from_iter(on_ridge.map(|it| it.normal.distance(Vec3::NEG_Z) < 1e-6)),
        [true; 2]
    );
    assert_eq!(roof.parts()[0].material.cull, Cull::None);

    let pyramid = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4";
    let pyramid = load(&[("m.obj", pyramid.as_bytes())]).unwrap();
    assert_eq!(pyramid.parts()[0].mesh.vertices().len(), 12);
    assert_eq!(pyramid.parts()[0].material.cull, Cull::Back);
}

#[test]
fn a_mistake_is_named_with_its_line_and_costs_no_more() {
    let [a, b, d] = [[0., 0., 0.], [1., 0., 0.], [0., 1., 0.]];
    for (odd, cause) in [
        ("f 1 2 5", "line 5: the index 5 is out of range for 4 positions"),
        ("f 1 2 0", "line 5: the index 0"),
        ("f 1 2 -9", "line 5: the index -9"),
        ("f 1 2 99999999999999999999", "is not an index"),
        ("f 1 2", "line 5: it has only 2 of the 3"),
        ("v 1 x 2", "line 5: \"x\" is not a number"),
        ("v nan 0 0\nf 1 2 5", "line 5: \"nan\" is not a number"),
        ("v 1e39 0 0\nf 1 2 5", "line 5: \"1e39\" is not a number"),
        ("v 1 2\nf 1 2 5", "line 5: a number is missing"),
        ("vn -nan(ind) 0 0", "line 5: \"-nan(ind)\""),
        ("\r\ns smooth", "line 6"),
    ] {
        let model = load(&[("m.obj", format!("{CORNERS}{odd}\nf 1 2 4").as_bytes())]).unwrap();
        assert!(matches!(model.notices(), [it] if it.contains(cause)), "{:?}", model.notices());
        assert_triangles(&Figure::new(model), &[[a, b, d]]);
        let alone = load(&[("m.obj", format!("{CORNERS}{odd}").as_bytes())]);
        assert_refused(alone, "here/m.obj", cause);
    }
    assert_refused(load(&[("m.obj", CORNERS.as_bytes())]), "here/m.obj", "it has no triangles");
}

#[test]
fn an_odd_line_keeps_its_place_in_its_list() {
    let lists = "v 0 0 0\nv ?\nv 1 0 0\nv 0 1 0\nvt x\nvt 0.25 0.25\nvn\nvn 1 0 0\n";
    let model = load(&[("m.obj", format!("{lists}f 1/2/2 3/1/1 4/9/9").as_bytes())]).unwrap();
    let found = model.parts()[0].mesh.vertices().iter().map(|it| (it.position, it.uv.x, it.normal));
    let flat = Vec3::NEG_Z;
    let expected = [(Vec3::ZERO, 0.25, Vec3::X), (Vec3::X, 0.0, flat), (Vec3::Y, 0.0, flat)];
    assert_eq!(Vec::from_iter(found), expected);
    assert!(model.notices()[3].contains("line 9: the index 9 is out of range for 2 normals"));
}

#[test]
fn only_the_first_odd_lines_are_listed() {
    let text = format!("{CORNERS}f 1 2 3\n{}", "f x\n".repeat(1000));
    let model = load(&[("m.obj", text.as_bytes())]).unwrap();
    assert_eq!(model.notices()[10..], ["990 more such lines"]);
}

#[test]
fn a_material_outlives_an_odd_line_and_may_be_used_before_its_library() {
    let obj = format!("usemtl a\nmtllib m.mtl\n{CORNERS}f 1 2 3");
    let mtl = b"newmtl a\nNs high\nKd 1 0 0\nillum 2.0\nKd spectral sun.rfl";
    let model = load(&[("m.obj", obj.as_bytes()), ("m.mtl", mtl)]).unwrap();
    assert_eq!(model.parts()[0].material.diffuse, Vec3::X);
    assert_eq!(model.notices().len(), 2);
    assert_eq!(model.notices()[0], "line 2 of \"m.mtl\": \"high\" is not a number");
}
