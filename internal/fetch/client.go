// Package fetch requests robots.txt files as a careful crawler does.
package fetch

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"sync"
	"syscall"
	"time"
)

// Options configure a [Client].
type Options struct {
	UserAgent string
	// Timeout covers one request, from dialling to the end of the body.
	Timeout time.Duration
	// Retries is how often a request that may succeed later is repeated.
	Retries      int
	AllowPrivate bool

	// Network, unless nil, replaces parts of the machine's.
	Network *Network
}

// A Network lets tests and benchmarks keep every connection on loopback.
type Network struct {
	Route   func(hostPort string) string
	Proxy   func(*http.Request) (*url.URL, error)
	Lookup  func(ctx context.Context, host string) ([]netip.Addr, error)
	RootCAs *x509.CertPool
}

// A Client is safe for concurrent use.
type Client struct {
	options   Options
	network   Network
	transport *http.Transport

	mu    sync.Mutex
	hosts map[string]chan struct{} // those with a request under way; closed when it ends
}

// mayDialPrivate is the context key of a request whose dial needs no check:
// it goes to the user's proxy, or to a site that the user typed.
type mayDialPrivate struct{}

// NewClient returns a client that uses the proxy variables and verifies TLS.
func NewClient(options Options) *Client {
	c := &Client{options: options, hosts: map[string]chan struct{}{}, network: Network{
		Route: func(hostPort string) string { return hostPort },
		Proxy: http.ProxyFromEnvironment,
		Lookup: func(ctx context.Context, host string) ([]netip.Addr, error) {
			return net.DefaultResolver.LookupNetIP(ctx, "ip", host)
		},
	}}
	if options.Network != nil {
		c.network = *options.Network
	}
	// Checking the address that is really dialled leaves DNS no way to change its answer.
	guarded := net.Dialer{Timeout: options.Timeout, Control: func(_, address string, _ syscall.RawConn) error {
		target, err := netip.ParseAddrPort(address)
		if err != nil {
			return err
		}
		return checkAddress(target.Addr())
	}}
	c.transport = &http.Transport{
		Proxy: c.network.Proxy,
		DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
			dialer := guarded
			if ctx.Value(mayDialPrivate{}) != nil {
				dialer.Control = nil
			}
			return dialer.DialContext(ctx, network, c.network.Route(address))
		},
		TLSClientConfig:     &tls.Config{RootCAs: c.network.RootCAs},
		TLSHandshakeTimeout: options.Timeout,
		ForceAttemptHTTP2:   true,
		// A site is asked once, and a kept connection would skip the check above.
		DisableKeepAlives:      true,
		DisableCompression:     true,
		MaxResponseHeaderBytes: 256 << 10,
	}
	return c
}

// guard applies the address rule to a request, or arranges for its dial to.
func (c *Client) guard(request *http.Request, trusted bool) (*http.Request, error) {
	ctx := request.Context()
	if !trusted && !c.options.AllowPrivate {
		if c.network.Proxy == nil {
			return request, nil
		}
		proxy, err := c.network.Proxy(request)
		if err != nil || proxy == nil {
			return request, err
		}
		if err := checkProxiedHost(ctx, request.URL.Hostname(), c.network.Lookup); err != nil {
			return nil, err
		}
	}
	return request.WithContext(context.WithValue(ctx, mayDialPrivate{}, true)), nil
}

// takeHost waits until no other request to host is under way.
func (c *Client) takeHost(ctx context.Context, host string) (release func(), err error) {
	for {
		c.mu.Lock()
		busy := c.hosts[host]
		if busy == nil {
			done := make(chan struct{})
			c.hosts[host] = done
			c.mu.Unlock()
			return func() {
				c.mu.Lock()
				defer c.mu.Unlock()
				delete(c.hosts, host)
				close(done)
			}, nil
		}
		c.mu.Unlock()
		select {
		case <-busy:
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
}
