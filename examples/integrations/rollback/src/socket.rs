//! A UDP socket for ggrs that, unlike its own, listens on loopback alone.

use std::net::{Ipv4Addr, SocketAddr, UdpSocket};

use ggrs::{Message, NonBlockingSocket};

pub struct Loopback {
    socket: UdpSocket,
    pub address: SocketAddr,
}

impl Loopback {
    pub fn open() -> std::io::Result<Self> {
        let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
        socket.set_nonblocking(true)?;
        Ok(Self { address: socket.local_addr()?, socket })
    }
}

// A packet that can't be sent or read is a lost packet, and ggrs expects those.
impl NonBlockingSocket<SocketAddr> for Loopback {
    fn send_to(&mut self, message: &Message, address: &SocketAddr) {
        if let Ok(bytes) = postcard::to_slice(message, &mut [0; 1_500]) {
            _ = self.socket.send_to(bytes, address);
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        let (mut messages, mut buffer) = (Vec::new(), [0; 1_500]);
        while let Ok((length, from)) = self.socket.recv_from(&mut buffer) {
            messages.extend(postcard::from_bytes(&buffer[..length]).map(|message| (from, message)));
        }
        messages
    }
}
