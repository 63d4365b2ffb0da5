// The Glovebox case, in millimetres. It has not been printed yet: measure your parts first.
// Choose a part below and export it, or run `glovebox kit` to export and check them all.
// x runs to the players' right, y away from them, z up. The matrix is at y > 0, the controls at y < 0.

/* [Show] */
part = "assembled"; // [assembled, exploded, inside, base, grid, frame, tray, controls]
route = "strip"; // [strip, panel]

/* [Measure your parts] */
// From one LED's centre to the next, on the strip
strip_pitch = 16.667;
strip_width = 10;
// From one LED's centre to the next, on the 16x16 panel
panel_pitch = 10;
// From the base to the face that the LEDs are soldered on: card, tape and circuit board
backing = 0.8;
// The tallest thing between two LEDs, above that face
between_leds = 1.1;
// Across a button's thread
button_thread = 7;
// A button's width and length behind the control panel, with its lugs
button_body = [10, 22];
// The OLED's circuit board: width, height, thickness
oled_board = [27.5, 28, 1.2];
// Its glass: width, height, thickness
oled_glass = [26.7, 19.3, 1.6];
// How far the middle of the picture is from the middle of the board, towards the pins
oled_picture_offset = 2;
// The opening for the picture
oled_window = [25, 15];
// Width without the side tabs, length, height
breadboard = [55, 83, 8.5];
// The moulding of the micro-USB plug: width, length, thickness
usb_plug = [12, 25, 8];
usb_lead = 4.5;

/* [Printer] */
// Room left on each side of a part that must fit
clearance = 0.25;
// A hole that an M3 screw cuts its own thread in
pilot = 2.7;

/* [Layout] */
side = 180;
tray_depth = 92;
tray_height = 40;
grid_height = 10;
wall = 2;
lid = 2.4;
cell_wall = 1.2;
// The square that either matrix is laid on
carrier = 160;
oled_at = [90, -50];

/* [Hidden] */
// Name and place. The paper templates read this file too, so these stay plain numbers.
buttons = [["1", 17, -24], ["2", 35, -24], ["3", 53, -24], ["4", 17, -56], ["5", 35, -56], ["6", 53, -56],
           ["up", 145, -17], ["down", 145, -53], ["left", 127, -35], ["right", 163, -35],
           ["ok", 161, -71], ["back", 129, -71]];
// The real card that a number button stands for; S is a straight.
cards = ["J", "Q", "K", "S"];

$fn = 24;
engraving = 0.6;
screw = 3.4;
inset = 5;
base_height = tray_height - grid_height;
margin = (side - carrier) / 2;
pitch = route == "strip" ? strip_pitch : panel_pitch;
// The window's front left corner. A panel's first LED, and so its window, is at the back left.
window_at = route == "strip" ? [1, 1] * (side - 9 * pitch) / 2 : [margin, side - margin - 9 * pitch];
board_at = [side / 2, -wall - 1.5 - breadboard.y / 2];
board_top = wall + breadboard.z;
hole_pitch = 2.54;
// The Pico stands on its header in rows 1 to 20 of the breadboard's 30.
pico_at = [board_at.x, board_at.y + 5 * hole_pitch, board_top + 2.5];
bootsel_at = [pico_at.x - 3.5, pico_at.y + 13.5, pico_at.z + 3.5];
usb_at = [pico_at.x, pico_at.y + 26.8, pico_at.z + 2.4];
passage = 36;
joins = [side / 2 - 37, side / 2 + 37];
join_height = 12;

// ---- Shapes ----

module layer(from, to) translate([0, 0, from]) linear_extrude(to - from, convexity = 12) children();
module box(at, size) translate(at) square(size, center = true);
module disc(at, diameter) translate([at.x, at.y]) circle(d = diameter);
module rim(width) difference() { children(); offset(delta = -width) children(); }
module label(at, words, size)
    translate(at) text(words, size, "Liberation Sans:style=Bold", halign = "center", valign = "center", $fn = 8);
module outline(front, back) translate([0, front]) offset(2) offset(-2) square([side, back - front]);
module corners(front, back)
    for (x = [inset, side - inset], y = [front + inset, back - inset]) translate([x, y]) children();
module walls(front, back) {
    rim(wall) outline(front, back);
    corners(front, back) square(2 * inset - 2, center = true);
}
module corner_marks(size, width, length) intersection() {
    rim(width) square(size + [2, 2] * width, center = true);
    for (x = [-1, 1], y = [-1, 1]) box([x * size.x, y * size.y] / 2, 2 * length);
}
// A hole through a wall, pointed above and below so that it prints either way up.
module wall_hole(x, y, z, diameter) translate([x, y, z]) rotate([90, 0, 0])
    linear_extrude(4 * wall, center = true) hull() {
        circle(d = diameter);
        scale([0.3, 0.75] * diameter) circle(1, $fn = 4);
    }
module cells() for (column = [0:8], row = [0:8]) translate(window_at + [column + 0.5, row + 0.5] * pitch) children();
module window() translate(window_at) square(9 * pitch);

// ---- Printed parts, each where it stands in the finished case ----

// A table for the matrix. It is open underneath, where the leads run.
module base() {
    module deck() difference() {
        outline(0, side);
        // A panel's three leads come out of its back; they drop through whichever way it is turned.
        for (x = [-1:1], y = [-1:1]) box([side, side] / 2 + [x, y] * carrier / 3, 44);
        box([wall + 3.5, side / 2 + 4 * strip_pitch], [6, 12]);
    }
    difference() {
        union() {
            layer(0, base_height - wall) walls(0, side);
            layer(base_height - wall, base_height - engraving) deck();
            layer(base_height - engraving, base_height) difference() {
                deck();
                translate([side, side] / 2) corner_marks([carrier, carrier], 1, 8);
            }
        }
        layer(-1, base_height + 1) corners(0, side) circle(d = pilot);
        layer(-1, base_height - wall - 2) box([side / 2, 0], [passage, 4 * wall]);
        layer(-1, usb_lead + 2.5) box([side / 2, side], [usb_lead + 3, 4 * wall]);
        wall_hole(side / 2, side, usb_lead + 9, 4); // for a cable tie round the lead
        for (x = joins) wall_hole(x, 0, join_height, screw);
    }
}

// One cell for each LED, so that its light stays in its own square.
module grid() {
    module lines(axis, first = 0) for (line = [first:9 - first])
        translate(window_at + [4.5, 4.5] * pitch) rotate(90 * axis)
            box([0, (line - 4.5) * pitch], [9 * pitch + cell_wall, cell_wall]);
    module ribs() intersection() {
        outline(0, side);
        for (line = [1, 8]) {
            box([side / 2, window_at.y + line * pitch], [side, cell_wall]);
            box([window_at.x + line * pitch, side / 2], [cell_wall, side]);
        }
    }
    module surround() difference() { walls(0, side); corners(0, side) circle(d = screw); }
    over_board = backing + clearance;
    over_parts = over_board + between_leds;
    over_links = grid_height - 4;
    translate([0, 0, base_height]) {
        layer(0, over_board) surround();
        layer(over_board, over_parts) { surround(); if (route == "strip") lines(0); }
        // The two end walls stop higher on a strip, where wires are soldered to it.
        layer(over_parts, over_links) { surround(); lines(0); lines(1, route == "strip" ? 1 : 0); }
        layer(over_links, grid_height) { surround(); lines(0); lines(1); ribs(); }
    }
}

module frame_labels() {
    for (line = [0:8]) {
        label(window_at + [line + 0.5, 9] * pitch + [0, 5], chr(ord("A") + line), 4.5);
        label(window_at + [0, 8.5 - line] * pitch - [5, 0], str(line + 1), 4.5);
    }
    if (route == "panel") label([side / 2, window_at.y / 2], "GLOVEBOX", 14);
}

// Holds the diffuser down on the grid.
module frame() {
    module plate() difference() {
        outline(0, side);
        offset(delta = -cell_wall / 4) window();
        corners(0, side) circle(d = screw);
    }
    translate([0, 0, tray_height]) {
        layer(0, lid - engraving) plate();
        layer(lid - engraving, lid) difference() { plate(); frame_labels(); }
    }
}

// Holds the breadboard, under the controls.
module tray() difference() {
    union() {
        layer(0, wall) outline(-tray_depth, 0);
        layer(wall, wall + 2) translate(board_at)
            corner_marks([breadboard.x, breadboard.y] + [2, 2] * clearance, 1.6, 6);
        layer(wall, tray_height) walls(-tray_depth, 0);
    }
    layer(tray_height - 10, tray_height + 1) corners(-tray_depth, 0) circle(d = pilot);
    layer(wall + 4, tray_height + 1) box([side / 2, 0], [passage, 4 * wall]);
    for (x = joins) wall_hole(x, 0, join_height, screw);
}

module control_labels() {
    arrows = [["right", 0], ["up", 90], ["left", 180], ["down", 270]];
    for (index = [0:len(buttons) - 1]) {
        name = buttons[index][0];
        translate([buttons[index][1], buttons[index][2]]) {
            if (index < 6) label([0, -10.5], name, 6);
            if (index < len(cards)) label([5.5, -11.8], cards[index], 3.5);
            if (name == "ok") label([0, -10.5], "OK", 5);
            if (name == "back") label([0, -10.5], "BACK", 5);
            for (arrow = arrows) if (name == arrow[0])
                rotate(arrow[1]) translate([-11.5, 0]) rim(1.1) circle(4, $fn = 3);
        }
    }
    label([bootsel_at.x, bootsel_at.y + 7.5], "BOOTSEL", 3.5);
}

// The control panel: twelve buttons, the OLED, and a tube that guides a stick on to BOOTSEL.
module controls() {
    bore = 4.5;
    oled_middle = oled_at - [0, oled_picture_offset];
    module plate() difference() {
        outline(-tray_depth, 0);
        corners(-tray_depth, 0) circle(d = screw);
        for (button = buttons) disc([button[1], button[2]], button_thread + 2 * clearance);
        box(oled_at, oled_window);
        disc(bootsel_at, bore);
    }
    layer(bootsel_at.z + 3, tray_height) difference() { disc(bootsel_at, bore + 3); disc(bootsel_at, bore); }
    translate([0, 0, tray_height]) {
        layer(-oled_glass.z - oled_board.z, 0) translate(oled_middle)
            corner_marks([oled_board.x, oled_board.y] + [2, 2] * clearance, 1.6, 7);
        // The ends of the OLED's pins stand higher than its glass.
        layer(0, 1) difference() { plate(); box(oled_middle + [0, oled_board.y / 2 - 1.5], [13, 4.5]); }
        layer(1, lid - engraving) plate();
        layer(lid - engraving, lid) difference() { plate(); control_labels(); }
    }
}

// ---- Bought parts, as the room that they take ----

module pico() translate(pico_at) {
    color("#222") layer(-2.5, 0) for (x = [-3.5, 3.5]) box([x * hole_pitch, 0], [2.5, 50.8]);
    color("#1b7f45") layer(0, 1) square([21, 51], center = true);
    color("silver") layer(1, 3.8) box([0, 23.9], [8, 5.8]);
    color("white") layer(1, 3.5) box([-3.5, 13.5], [3.4, 4.4]);
    color("#222") layer(1, 2) square(7, center = true);
    color("ivory") layer(1, 5.5) box([0, -22.5], [6, 4]); // a Pico H's debug socket
}

module board() translate(board_at) {
    color("ivory") layer(wall, board_top) square([breadboard.x, breadboard.y], center = true);
    color("#222") layer(board_top, board_top + 5) box([0, -10.5 * hole_pitch], [8, 19.5]);
}

// Jumper plugs and their bends, standing in any hole on either side of the Pico.
module jumpers() color("orange", 0.35) translate(board_at) layer(board_top, board_top + 22)
    for (x = [-1, 1]) box([x * 18.8, 0], [16.4, 30 * hole_pitch]);

module usb() color("#444") {
    layer(usb_at.z - usb_plug.z / 2, usb_at.z + usb_plug.z / 2)
        box([usb_at.x, usb_at.y + 1 + usb_plug.y / 2], [usb_plug.x, usb_plug.y]);
    bends = [usb_at + [0, usb_plug.y, 0], [usb_at.x, 80, usb_lead / 2 + 1], [usb_at.x, side + 25, usb_lead / 2 + 1]];
    for (leg = [0, 1]) hull() for (at = [bends[leg], bends[leg + 1]]) translate(at) cube(usb_lead, center = true);
}

// What presses BOOTSEL, such as a bamboo skewer's blunt end.
module stick() layer(bootsel_at.z, tray_height + 20) disc(bootsel_at, 3.5);

module oled() translate([oled_at.x, oled_at.y - oled_picture_offset, tray_height - oled_glass.z]) {
    pins_at = [0, oled_board.y / 2 - 1.5];
    color("#111") layer(0, oled_glass.z) square([oled_glass.x, oled_glass.y], center = true);
    color("#1f4e9c") layer(-oled_board.z, 0) square([oled_board.x, oled_board.y], center = true);
    color("silver") layer(0, oled_glass.z + 0.6) box(pins_at, [9.5, 2]);
    color("#222") layer(-oled_board.z - 20, -oled_board.z) box(pins_at, [10.2, 2.6]); // with jumpers on
}

module button_discs(diameter) for (button = buttons) disc([button[1], button[2]], diameter, $fn = 12);
module switches() translate([0, 0, tray_height]) {
    color("#333") layer(-button_body[1], 0) button_discs(button_body[0]);
    color("silver") layer(0, lid) button_discs(button_thread);
    color("silver") layer(lid, lid + 2) button_discs(button_thread + 4);
    color("#222") layer(lid + 2, lid + 9) button_discs(6);
}

module circuit()
    if (route == "strip") for (row = [-4:4]) box([side / 2, side / 2 + row * pitch], [9 * pitch, strip_width]);
    else translate([margin, side - margin - 16 * pitch]) square(16 * pitch);
module matrix() translate([0, 0, base_height]) {
    color("ivory") layer(0, backing) if (route == "strip") box([side, side] / 2, carrier); else circuit();
    color("#333") layer(backing, backing + between_leds) circuit();
    color("white") layer(backing + between_leds, backing + 1.6)
        if (route == "strip") cells() square(5, center = true);
        else for (x = [0.5:16], y = [0.5:16]) box([margin + x * pitch, side - margin - y * pitch], 5);
    // Solder on both ends of every piece, and the wires that turn from one row into the next.
    if (route == "strip") color("red") layer(backing, backing + 3.5) translate([side, side] / 2) {
        for (row = [-4:4], end = [-1, 1]) box([end * 4.5 * pitch, row * pitch], [5, strip_width - 2]);
        for (turn = [0:7])
            box([(turn % 2 ? -1 : 1) * (4.5 * pitch + 6.5), (3.5 - turn) * pitch], [10, pitch + strip_width - 2]);
    }
}

// Shanks at the size of their pilot holes, heads and nuts.
module m3(length) { layer(-length, 0) circle(d = pilot - 0.2, $fn = 8); layer(0, 2.4) circle(d = 6, $fn = 12); }
module screws() color("silver") {
    translate([0, 0, tray_height + lid]) { corners(0, side) m3(20); corners(-tray_depth, 0) m3(8); }
    for (x = joins) translate([x, -wall, join_height]) rotate([90, 0, 0]) {
        m3(8);
        layer(-2 * wall - 2.4, -2 * wall) circle(d = 6.4, $fn = 6);
    }
}

// ---- Pictures ----

module shell() color("#5d7f96") children();
module paint() color("white") layer(tray_height + lid - engraving, tray_height + lid - 0.1) children();
module frame_painted() { shell() frame(); paint() frame_labels(); }
module controls_fitted() { shell() controls(); paint() control_labels(); switches(); oled(); }
module diffuser() color("#f0dfb0") layer(tray_height - 0.2, tray_height - 0.1) offset(delta = 4) window();
// Turned to face the camera of the exploded picture.
module caption(at, words) color("black") translate(at) rotate([66, 0, 32]) linear_extrude(0.1)
    text(words, 8, "Liberation Sans", valign = "center");

module inside() { shell() { base(); tray(); } board(); pico(); usb(); matrix(); }

module assembled() {
    inside();
    color("#333") grid();
    frame_painted();
    controls_fitted();
    screws();
    // The EasyPass board: zones at either end, and rows of parked cars.
    for (column = [0:8], row = [0:8])
        color(row % 2 ? "#aaa" : column == 0 ? "#5c6" : column == 8 ? "#e66" : "white")
            layer(tray_height - 1, tray_height) box(window_at + [column + 0.5, row + 0.5] * pitch, pitch - cell_wall);
}

module exploded() {
    step = 55;
    shell() { base(); tray(); }
    board(); pico(); usb();
    translate([0, 0, step]) matrix();
    translate([0, 0, 2 * step]) color("#666") grid();
    translate([0, 0, 3 * step]) diffuser();
    translate([0, 0, 4 * step]) frame_painted();
    translate([0, -45, 1.3 * step]) controls_fitted();
    names = ["base", "matrix", "grid", "diffuser", "frame"];
    for (level = [0:4]) caption([side + 10, side, base_height + level * step], names[level]);
    caption([side + 12, -tray_depth / 2, 0], "tray");
    caption([-40, -tray_depth - 45, tray_height + 1.7 * step], "controls");
}

// ---- What to show ----

// From the print bed to the finished case: `height` is where the face on the bed ends up.
function upright(height) = [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, height], [0, 0, 0, 1]];
function face_down(height) = [[-1, 0, 0, side], [0, 1, 0, 0], [0, 0, -1, height], [0, 0, 0, 1]];
module on_bed(placement) {
    echo(placement = placement);
    // Turning a part face down undoes itself; lifting it does not.
    multmatrix(placement[2][2] < 0 ? placement : upright(-placement[2][3])) children();
}

if (part == "base") on_bed(face_down(base_height)) base();
else if (part == "grid") on_bed(face_down(tray_height)) grid();
else if (part == "frame") on_bed(upright(tray_height)) frame();
else if (part == "tray") on_bed(upright(0)) tray();
else if (part == "controls") on_bed(face_down(tray_height + lid)) controls();
else if (part == "pico") pico();
else if (part == "breadboard") board();
else if (part == "jumpers") jumpers();
else if (part == "usb") usb();
else if (part == "stick") stick();
else if (part == "oled") oled();
else if (part == "buttons") switches();
else if (part == "matrix") matrix();
else if (part == "screws") screws();
else if (part == "inside") inside();
else if (part == "exploded") exploded();
else assembled();
