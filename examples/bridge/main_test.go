package main

func Example() {
	main()
	// Output:
	//  2 min, and across are 0011
	//  1 min, and across are 0010
	// 10 min, and across are 1110
	//  2 min, and across are 1100
	//  2 min, and across are 1111
	// 17 minutes in all; optimal: true
}
