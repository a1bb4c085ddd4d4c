//! Both ends of a renet connection, on loopback alone. Nothing is sent twice, so nothing waits.

use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::time::Duration;

use renet::DefaultChannel::Unreliable;
use renet::{Bytes, ConnectionConfig, RenetClient, RenetServer};
use renet_netcode::{
    ClientAuthentication, NetcodeClientTransport, NetcodeServerTransport, ServerAuthentication,
    ServerConfig,
};

use crate::Failure;

const PROTOCOL: u64 = 1;
const CLIENT: u64 = 1;

pub struct ServerEnd {
    renet: RenetServer,
    transport: NetcodeServerTransport,
    pub address: SocketAddr,
}

impl ServerEnd {
    pub fn open() -> Result<Self, Failure> {
        let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
        let address = socket.local_addr()?;
        let config = ServerConfig {
            current_time: Duration::ZERO,
            max_clients: 1,
            protocol_id: PROTOCOL,
            public_addresses: vec![address],
            authentication: ServerAuthentication::Unsecure,
        };
        let transport = NetcodeServerTransport::new(config, socket)?;
        Ok(Self { renet: RenetServer::new(ConnectionConfig::default()), transport, address })
    }

    pub fn receive(&mut self, delta: Duration) -> Result<Vec<Bytes>, Failure> {
        self.renet.update(delta);
        self.transport.update(delta, &mut self.renet)?;
        Ok(std::iter::from_fn(|| self.renet.receive_message(CLIENT, Unreliable)).collect())
    }

    pub fn send(&mut self, message: Vec<u8>) {
        self.renet.broadcast_message(Unreliable, message);
        self.transport.send_packets(&mut self.renet);
    }
}

pub struct ClientEnd {
    renet: RenetClient,
    transport: NetcodeClientTransport,
}

impl ClientEnd {
    pub fn connect(server_addr: SocketAddr) -> Result<Self, Failure> {
        let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
        let authentication = ClientAuthentication::Unsecure {
            protocol_id: PROTOCOL,
            client_id: CLIENT,
            server_addr,
            user_data: None,
        };
        let transport = NetcodeClientTransport::new(Duration::ZERO, authentication, socket)?;
        Ok(Self { renet: RenetClient::new(ConnectionConfig::default()), transport })
    }

    pub fn receive(&mut self, delta: Duration) -> Result<Vec<Bytes>, Failure> {
        self.renet.update(delta);
        self.transport.update(delta, &mut self.renet)?;
        Ok(std::iter::from_fn(|| self.renet.receive_message(Unreliable)).collect())
    }

    pub fn send(&mut self, message: Vec<u8>) -> Result<(), Failure> {
        if self.renet.is_connected() {
            self.renet.send_message(Unreliable, message);
            self.transport.send_packets(&mut self.renet)?;
        }
        Ok(())
    }
}
