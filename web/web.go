package web

import "io"

func WriteReport(w io.Writer, data []byte) error { _, err := w.Write(data); return err }
