package portmap

import (
	"bufio"
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"time"

	"github.com/huin/goupnp"
	"github.com/huin/goupnp/soap"
)

const (
	ssdpPort = 1900
	// ssdpWait outlasts the second within which a router is asked to answer.
	ssdpWait = 1500 * time.Millisecond
	// Routers of version 2 must answer a search for version 1 too.
	ssdpSearch = "M-SEARCH * HTTP/1.1\r\nHOST: 239.255.255.250:1900\r\nMAN: \"ssdp:discover\"\r\nMX: 1\r\n" +
		"ST: urn:schemas-upnp-org:device:InternetGatewayDevice:1\r\n\r\n"
	maxDescription = 256 << 10

	portTaken       = 718
	onlyPermanently = 725
)

var ssdpGroup = netip.AddrFrom4([4]byte{239, 255, 255, 250})

// wanServices are those that map ports, all with the same actions.
var wanServices = []string{
	"urn:schemas-upnp-org:service:WANIPConnection:2",
	"urn:schemas-upnp-org:service:WANIPConnection:1",
	"urn:schemas-upnp-org:service:WANPPPConnection:1",
}

// lanClient uses no proxy, and follows no redirect to another machine.
var lanClient = http.Client{
	Transport:     &http.Transport{DisableKeepAlives: true},
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// A upnp believes only the gateway, and only about itself: any device on a LAN
// can answer a search, and name any URL.
type upnp struct {
	gateway       netip.Addr
	port, outside uint16
	noMulticast   bool
	inside        netip.Addr       // ours, as the gateway sees it
	service       string           // one of wanServices
	control       *soap.SOAPClient // nil until the service is found
}

func (u *upnp) request(ctx context.Context) (Mapping, error) {
	if u.control == nil {
		description, err := u.search(ctx)
		if err == nil {
			err = u.findService(ctx, description)
		}
		if err != nil {
			return Mapping{}, err
		}
	}
	var wan struct{ NewExternalIPAddress string }
	if err := u.perform(ctx, "GetExternalIPAddress", nil, &wan); err != nil {
		return Mapping{}, err
	}
	ip, err := netip.ParseAddr(wan.NewExternalIPAddress)
	if err != nil {
		return Mapping{}, err
	}
	lifetime := lease
	for range 3 {
		switch err = u.add(ctx, lifetime); {
		case errors.Is(err, refusal("UPnP", portTaken)):
			u.outside = 49152 + rand.N[uint16](16384)
		case errors.Is(err, refusal("UPnP", onlyPermanently)):
			lifetime = 0
		default:
			return Mapping{Protocol: "UPnP", Outside: netip.AddrPortFrom(ip, u.outside), lifetime: lease}, err
		}
	}
	return Mapping{}, err
}

func (u *upnp) add(ctx context.Context, lifetime time.Duration) error {
	return u.perform(ctx, "AddPortMapping", &struct {
		NewRemoteHost, NewExternalPort, NewProtocol, NewInternalPort, NewInternalClient string
		NewEnabled, NewPortMappingDescription, NewLeaseDuration                         string
	}{
		"", strconv.Itoa(int(u.outside)), "UDP", strconv.Itoa(int(u.port)), u.inside.String(),
		"1", "Shoal", strconv.Itoa(int(lifetime.Seconds())),
	}, nil)
}

func (u *upnp) release(ctx context.Context) {
	if u.control != nil {
		_ = u.perform(ctx, "DeletePortMapping", &struct{ NewRemoteHost, NewExternalPort, NewProtocol string }{"", strconv.Itoa(int(u.outside)), "UDP"}, nil)
	}
}

func (u *upnp) perform(ctx context.Context, action string, in, out any) error {
	err := u.control.PerformActionCtx(ctx, u.service, action, in, out)
	if fault, ok := errors.AsType[*soap.SOAPFaultError](err); ok {
		return refusal("UPnP", fault.Detail.UPnPError.Errorcode)
	}
	return err
}

// search returns the URL of the gateway's description. The library's own search
// would wait its whole time for more devices, on every adapter.
func (u *upnp) search(ctx context.Context) (*url.URL, error) {
	probe, err := net.DialUDP("udp4", nil, net.UDPAddrFromAddrPort(netip.AddrPortFrom(u.gateway, ssdpPort)))
	if err != nil {
		return nil, err
	}
	u.inside = localAddress(probe)
	_ = probe.Close()
	socket, err := net.ListenUDP("udp4", net.UDPAddrFromAddrPort(netip.AddrPortFrom(u.inside, 0)))
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, ssdpWait)
	defer cancel()
	context.AfterFunc(ctx, func() { _ = socket.Close() })
	// Asking the gateway directly gets its answer past this machine's firewall. Some hear only the group.
	_, _ = socket.WriteToUDPAddrPort([]byte(ssdpSearch), netip.AddrPortFrom(u.gateway, ssdpPort))
	if !u.noMulticast {
		_, _ = socket.WriteToUDPAddrPort([]byte(ssdpSearch), netip.AddrPortFrom(ssdpGroup, ssdpPort))
	}
	datagram := make([]byte, 2048)
	for {
		n, from, err := socket.ReadFromUDPAddrPort(datagram)
		if err != nil {
			return nil, err
		}
		if location := locationIn(datagram[:n]); from.Addr().Unmap() == u.gateway && u.isGateway(location) {
			return location, nil
		}
	}
}

// locationIn returns the URL in an answer to a search, or nil.
func locationIn(datagram []byte) *url.URL {
	answer, err := http.ReadResponse(bufio.NewReader(bytes.NewReader(datagram)), nil)
	if err != nil {
		return nil
	}
	defer answer.Body.Close()
	location, _ := answer.Location()
	return location
}

func (u *upnp) isGateway(location *url.URL) bool {
	return location != nil && location.Scheme == "http" && location.Hostname() == u.gateway.String()
}

func (u *upnp) findService(ctx context.Context, description *url.URL) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, description.String(), nil)
	if err != nil {
		return err
	}
	answer, err := lanClient.Do(request)
	if err != nil {
		return err
	}
	defer answer.Body.Close()
	var root goupnp.RootDevice
	decoder := xml.NewDecoder(io.LimitReader(answer.Body, maxDescription))
	decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil } // All that we read is ASCII.
	if err := decoder.Decode(&root); err != nil {
		return err
	}
	if base, err := url.Parse(root.URLBaseStr); err == nil && u.isGateway(base) {
		description = base
	}
	root.SetURLBase(description)
	for _, name := range wanServices {
		for _, service := range root.Device.FindService(name) {
			if u.isGateway(&service.ControlURL.URL) {
				u.service, u.control = name, &soap.SOAPClient{EndpointURL: service.ControlURL.URL, HTTPClient: lanClient}
				return nil
			}
		}
	}
	return errNoAnswer
}
