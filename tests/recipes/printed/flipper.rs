use steadystep::Motion;

/// `spin` is in radians a second, and grows by `spin_up` each second.
fn flipper(spin: f64, spin_up: f64, length: f64, half_width: f64) -> Motion {
    Motion::from_speed(0.0, half_width).with_spin(spin, length).with_acceleration(spin_up.abs() * length)
}
