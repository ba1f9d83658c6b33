package train_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"time"

	"github.com/boyi-engine/boyi/eval/nnue"
	"github.com/boyi-engine/boyi/games/connect4"
	"github.com/boyi-engine/boyi/train"
)

func Example() {
	folder, err := os.MkdirTemp("", "train")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)

	// Minutes make a strong network.
	spec, path := connect4.Spec(), filepath.Join(folder, "connect4.nnue")
	_, err = train.Run(context.Background(), path, train.Job{Spec: spec, Time: 100 * time.Millisecond})
	fmt.Println(err)
	network, err := nnue.Load(path, spec)
	fmt.Println(network.Game(), network.Shape().Hidden, err)
	// Output:
	// <nil>
	// connect4 128 <nil>
}
